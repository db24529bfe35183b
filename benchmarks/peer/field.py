"""Times qrc beside the usual script for other reservoirs of the field, on one core."""

import argparse
import re
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
from qiskit import QuantumCircuit
from qiskit.quantum_info import Pauli
from qiskit_aer import AerSimulator, noise
from scipy import sparse
from scipy.linalg import expm
from scipy.sparse.linalg import expm_multiply

from gallery import ONE, X, Z, coupled, each, field, ground, one_setting, pairs
from models import java, qrc

INPUTS = 1200
PROTOCOL = '\n[protocol]\ntasks = ["stm"]\nwashout = 200\nridge = 1e-8\n[designs.none]\n'


def per_call(call: Callable[[], object]) -> float:
    """The least of the calls that fit in two seconds, and of three at least."""
    times: list[float] = []
    while len(times) < 3 or sum(times) < 2:
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return min(times)


def spins_in_numpy(n: int, h: float) -> float:
    unitary = expm(-1j * (coupled(n, 0.5) + h * field(n, Z)))
    adjoint, signs, half = unitary.conj().T.copy(), np.array([np.diag(z) for z in each(n, Z)]), 2 ** (n - 1)
    state = [ground(n).astype(complex)]

    def step() -> None:
        ket = np.sqrt([0.3, 0.7])
        rho = np.kron(np.outer(ket, ket), state[0][:half, :half] + state[0][half:, half:])
        for _ in range(10):
            rho = unitary @ rho @ adjoint
            _ = signs @ rho.diagonal().real
        state[0] = rho

    return per_call(step)


def spins(n: int, h: float) -> str:
    hamiltonian = f"sum(i<j, uniform(-0.5, 0.5)*X[i]*X[j]) + sum(i, {h}*Z[i])"
    settings = 'encoding = "reset"\ndt = 10\nvirtual_nodes = 10\nobservables = ["each(i, Z[i])"]'
    return f'[reservoir]\nqubits = {n}\nhamiltonian = "{hamiltonian}"\n{settings}{PROTOCOL}'


def atoms_in_scipy(n: int = 10) -> float:
    populations = np.array([np.diag(p) for p in each(n, ONE)])
    shifts = sum(2 * np.pi * 862690 / (10 * (j - i)) ** 6 * populations[i] * populations[j] for i, j in pairs(n))
    drive, z = sparse.csr_array(np.pi * field(n, X)), 1 - 2 * populations
    observables = np.array([*z, *(z[i] * z[j] for i, j in pairs(n))])
    detunings = 6 * (np.random.default_rng(1).beta(1, 3, n) - 0.235)

    def sample() -> np.ndarray:
        h = drive + sparse.diags_array(shifts - detunings @ populations)
        return np.abs(expm_multiply(-1j * h, np.eye(1, 2**n)[0] + 0j, start=0, stop=4, num=9)[1:]) ** 2 @ observables.T

    return per_call(sample)


def layers(n: int, s: float | str) -> Iterator[tuple[str, list[int], list[float | str]]]:
    yield from (("rx", [i], [s]) for i in range(n))
    for layer in range(2):
        yield from (("cx", [i, i + 1], []) for i in range(n - 1))
        yield from (("ry", [i], [0.3 + 0.1 * i + layer]) for i in range(n))


def circuit_in_aer(n: int) -> float:
    """By Aer's own timer, which leaves out building the circuit."""
    steps, circuit = {6: 200, 8: 40, 10: 6}[n], QuantumCircuit(n)
    for step, s in enumerate(np.random.default_rng(1).random(steps)):
        for name, sites, angles in layers(n, s):
            getattr(circuit, name)(*angles, *sites)
        for i in range(n):
            circuit.append(noise.amplitude_damping_error(0.1).to_instruction(), [i])
        for i in range(n):
            circuit.save_expectation_value(Pauli("Z"), [i], label=f"{step}-{i}")
    aer = AerSimulator(method="density_matrix", max_parallel_threads=1)
    return min(aer.run(circuit, shots=1).result().results[0].time_taken for _ in range(3)) / steps


def circuit(n: int) -> str:
    gates = "".join(f'{{gate = "{name}", on = {sites}, angle = {angles}}},\n' for name, sites, angles in layers(n, "s"))
    step = f'step = [\n{gates}{{channel = "amplitude-damping", on = "all", p = 0.1}}]'
    return f'[reservoir]\nqubits = {n}\nobservables = ["each(i, Z[i])"]\n{step}{PROTOCOL}'


def cases() -> Iterator[tuple[str, str, Callable[[], float], str, int, int]]:
    """Name, peer, its timer, our file, its reservoirs, and the inputs of each."""
    for n, reservoirs in [(5, 1500), (7, 40), (9, 1)]:
        for h in (0.5, 100):
            yield (
                f"spins-{n}-field-{h}",
                "NumPy",
                lambda n=n, h=h: spins_in_numpy(n, h),
                spins(n, h),
                reservoirs,
                INPUTS,
            )
    # A faint draw makes the reservoirs differ.
    atoms = one_setting("rydberg").replace("pi*X[i]", "(pi + normal(0, 0.001))*X[i]")
    yield "rydberg-10", "SciPy", atoms_in_scipy, atoms, 6, 1990
    for n, reservoirs in [(6, 500), (8, 30), (10, 1)]:
        yield f"circuit-{n}", "Qiskit Aer", lambda n=n: circuit_in_aer(n), circuit(n), reservoirs, INPUTS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pattern", nargs="?", default="", help="only the rows whose names match, such as 'spins-5'")
    pattern = parser.parse_args().pattern
    print("| Model | Peer | Its time | qrc | Ratio | Whole process | Ratio |")
    print("| --- | --- | ---: | ---: | ---: | ---: | ---: |")
    for name, peer, timer, text, reservoirs, inputs in cases():
        if re.search(pattern, name):
            with tempfile.TemporaryDirectory() as folder:
                file = Path(folder) / "model.toml"
                file.write_text(text)
                steps = float(java("Steps", [file])[0].split()[1])
                whole = qrc("compare", file, "--reservoirs", reservoirs, "--out", file.with_suffix(""))
            theirs = timer()
            ours = [f"{1e3 * each:.3g} | {theirs / each:.0f}" for each in (steps, whole / reservoirs / inputs)]
            print(f"| {name} | {peer} | {1e3 * theirs:.3g} | {' | '.join(ours)} |", flush=True)


if __name__ == "__main__":
    main()
