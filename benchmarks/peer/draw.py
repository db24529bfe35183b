"""Times qrc beside the best of NumPy, QuTiP and Qiskit Aer on models drawn at random, on one core."""

import argparse
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from qiskit import QuantumCircuit
from qiskit.quantum_info import Pauli
from qiskit_aer import AerSimulator, noise
from scipy.linalg import expm

from models import Model, expression, java, qutip

INPUTS = 1200
KINDS = ["drive", "reset", "circuit", "gates-and-evolve"]
DAMPING = 0.1
# QuTiP's time grows in proportion to dt, so a longer step is timed over this much of it.
LONGEST_TIMED = 2.0

# Takes the state and an input, and gives the state at each reading.
Evolve = Callable[[np.ndarray, float], list[np.ndarray]]


@dataclass(frozen=True)
class Drawn:
    kind: str
    lossy: bool
    nodes: int
    model: Model

    @staticmethod
    def of(g: np.random.Generator) -> "Drawn":
        n, dt, kind = int(g.integers(2, 10)), float(10 ** g.uniform(-1, 2)), str(g.choice(KINDS))
        lossy, nodes, axes = bool(g.integers(2)), int(g.choice([1, 1, 4, 10])), str(g.choice(["X", "X", "XY"]))
        terms = [(g.uniform(-0.5, 0.5), f"{a}{i}*{a}{j}") for i in range(n) for j in range(i) for a in axes]
        terms += [(g.uniform(0.2, 1), f"Z{i}") for i in range(n)] + [(0.3, "Y0")] * (g.random() < 0.25)
        drives = [[(0.5, f"X{i}") for i in range(n)]] if kind == "drive" else []
        rate = float(10 ** g.uniform(-1.5, 0)) / max(1, dt)
        jumps = [[(rate**0.5, f"Sm{i}")] for i in range(n)] if lossy and kind != "circuit" else []
        return Drawn(kind, lossy, 1 if kind == "circuit" else nodes, Model(n, terms, drives, jumps, dt))

    def gates(self, s: float | str) -> list[tuple[str, list[int], list[float | str]]]:
        sites = range(self.model.qubits)
        rotations = [("ry", [i], [s]) for i in sites] if self.kind in KINDS[2:] else []
        chain = [("cx", [i - 1, i], []) for i in sites[1:]] + [("rx", [i], [0.4 + i]) for i in sites]
        return rotations + (chain if self.kind == "circuit" else [])

    def toml(self) -> str:
        m = self.model
        step = [f'{{gate = "{name}", on = {on}, angle = {angles}}}' for name, on, angles in self.gates("s")]
        step += ['{reset = [0], population = "s"}'] * (self.kind == "reset")
        step += ["{measure = [0]}"] * (self.kind == "gates-and-evolve")
        text = f'[reservoir]\nqubits = {m.qubits}\nobservables = ["each(i, Z[i])"]\n'
        if self.kind == "circuit":
            step += [f'{{channel = "amplitude-damping", on = "all", p = {DAMPING}}}'] * self.lossy
        else:
            step += [f"{{evolve = {m.dt}, readings = {self.nodes}}}"]
            driven = "".join(f" + s*({expression(drive)})" for drive in m.drives)
            text += f'hamiltonian = "{expression(m.hamiltonian)}{driven}"\n'
        design = f"[designs.model]\njumps = {[expression(jump) for jump in m.jumps]}" if m.jumps else "[designs.none]"
        return f"{text}step = [{', '.join(step)}]\n{design}\n"

    def is_pure(self) -> bool:
        return not self.lossy and self.kind in ("drive", "circuit")


def on_site(matrix: np.ndarray, site: int, state: np.ndarray) -> np.ndarray:
    """The site counts on into the columns of a density matrix."""
    return (matrix @ state.reshape(2**site, len(matrix), -1)).reshape(state.shape)


def gate(name: str, angles: list) -> np.ndarray:
    if name == "cx":
        return np.eye(4)[[0, 1, 3, 2]]
    c, s = np.cos(angles[0] / 2), np.sin(angles[0] / 2)
    return np.array([[c, -s], [s, c]] if name == "ry" else [[c, -1j * s], [-1j * s, c]])


def instants(drawn: Drawn, state: np.ndarray, s: float) -> np.ndarray:
    n, half = drawn.model.qubits, len(state) // 2
    for name, on, angles in drawn.gates(s):
        u = gate(name, angles)
        state = on_site(u, on[0], state)
        state = state if state.ndim == 1 else on_site(u.conj(), n + on[0], state)
    if drawn.kind == "reset":
        ket = np.sqrt([1 - s, s])
        state = np.kron(np.outer(ket, ket), state[:half, :half] + state[half:, half:])
    if drawn.kind == "gates-and-evolve":
        state[:half, half:] = state[half:, :half] = 0
    for i in range(n if drawn.kind == "circuit" and drawn.lossy else 0):
        view = state.reshape(2**i, 2, 2 ** (n - 1), 2, -1)
        view[:, 0, :, 0] += DAMPING * view[:, 1, :, 1]
        view[:, 1] *= (1 - DAMPING) ** 0.5
        view[:, :, :, 1] *= (1 - DAMPING) ** 0.5
    return state


def repeated(nodes: int, apply: Callable[[np.ndarray], np.ndarray], state: np.ndarray) -> list[np.ndarray]:
    return [state := apply(state) for _ in range(nodes)]


def in_numpy(drawn: Drawn) -> Evolve:
    """One dense propagator, which is kept unless the input drives it."""
    m, t = drawn.model, drawn.model.dt / drawn.nodes
    if drawn.kind == "circuit":
        return lambda state, _: [state]
    h, drives = m.operator(m.hamiltonian), [m.operator(drive) for drive in m.drives]
    if m.jumps:
        fixed = t * qutip.liouvillian(h, [m.operator(jump) for jump in m.jumps]).full()
        driven = sum(t * qutip.liouvillian(drive).full() for drive in drives)
        kept = None if drives else expm(fixed)

        def open_system(state: np.ndarray, s: float) -> list[np.ndarray]:
            step = expm(fixed + s * driven) if kept is None else kept
            return repeated(drawn.nodes, lambda rho: (step @ rho.T.ravel()).reshape(rho.shape).T, state)

        return open_system
    fixed = np.real_if_close(h.full())
    if drives:
        driven = drives[0].full().real

        def ket(state: np.ndarray, s: float) -> list[np.ndarray]:
            energies, v = np.linalg.eigh(fixed + s * driven)
            phases = np.exp(-1j * t * np.outer(np.arange(1, drawn.nodes + 1), energies))
            return list((phases * (state @ v.conj())) @ v.T)

        return ket
    u = expm(-1j * t * fixed)
    adjoint = u.conj().T.copy()
    return lambda state, _: repeated(drawn.nodes, lambda rho: u @ rho @ adjoint, state)


def in_qutip(drawn: Drawn, dt: float, matrix_form: bool) -> Evolve:
    m = drawn.model
    driven = [[m.operator(drive), lambda t, s: s] for drive in m.drives]
    h = qutip.QobjEvo([m.operator(m.hamiltonian), *driven], args={"s": 0.0})
    options = {"method": "dop853", "rtol": 1e-9, "atol": 1e-11, "nsteps": 10**8}
    if drawn.is_pure():
        solver = qutip.SESolver(h, options=options)
    else:
        jumps = [m.operator(jump) for jump in m.jumps]
        solver = qutip.MESolver(h, jumps, options={**options, "matrix_form": matrix_form})

    def evolve(state: np.ndarray, s: float) -> list[np.ndarray]:
        sites = [2] * m.qubits
        solver.start(qutip.Qobj(state, dims=[sites, [1] if state.ndim == 1 else sites]), 0)
        nodes = max(1, round(drawn.nodes * dt / m.dt))
        return [solver.step(dt * (k + 1) / nodes, args={"s": s}).full().squeeze() for k in range(nodes)]

    return evolve


def timed(drawn: Drawn, build: Callable[[], Evolve], share: float = 1) -> tuple[float, np.ndarray | None]:
    """Seconds per input, and the first features. The evolution covers that `share` of a step."""
    start = time.perf_counter()
    evolve, n = build(), drawn.model.qubits
    set_up = time.perf_counter() - start
    signs = 1.0 - 2 * (np.arange(2**n) >> np.arange(n)[::-1, None] & 1)
    state = np.eye(1, 2**n, dtype=complex)[0]
    state = state if drawn.is_pure() else np.outer(state, state)
    rows, times = [], []
    for s in [0.3, *np.random.default_rng(1).random(INPUTS)]:
        marks = [time.perf_counter()]
        state = instants(drawn, state, s)
        marks.append(time.perf_counter())
        *_, state = states = evolve(state, s)
        rows.append([signs @ (np.abs(each) ** 2 if each.ndim == 1 else each.diagonal().real) for each in states])
        times.append(marks[1] - marks[0] + (time.perf_counter() - marks[1]) / share)
        if len(times) > 1 and time.perf_counter() - start - set_up > 1.5:
            break
    return set_up / INPUTS + float(np.median(times[1:])), np.ravel(rows[0]) if share == 1 else None


def in_aer(drawn: Drawn) -> float:
    """By Aer's own timer."""
    n, steps = drawn.model.qubits, 20
    circuit = QuantumCircuit(n)
    for step, s in enumerate(np.random.default_rng(1).random(steps)):
        for name, on, angles in drawn.gates(s):
            getattr(circuit, name)(*angles, *on)
        for i in range(n * drawn.lossy):
            circuit.append(noise.amplitude_damping_error(DAMPING).to_instruction(), [i])
        for i in range(n):
            circuit.save_expectation_value(Pauli("Z"), [i], label=f"{step}-{i}")
    aer = AerSimulator(method="density_matrix" if drawn.lossy else "statevector", max_parallel_threads=1)
    return min(aer.run(circuit, shots=1).result().results[0].time_taken for _ in range(3)) / steps


def peers(drawn: Drawn) -> Iterator[tuple[str, float, np.ndarray | None]]:
    m = drawn.model
    if not m.jumps or m.qubits <= (4 if m.drives else 5):
        yield "NumPy", *timed(drawn, lambda: in_numpy(drawn))
    if drawn.kind == "circuit":
        yield "Qiskit Aer", in_aer(drawn), None
    elif m.jumps or drawn.is_pure():
        dt = m.dt if m.qubits <= 5 or drawn.is_pure() else min(m.dt, LONGEST_TIMED)
        for matrix_form in [False, True][: 1 + bool(m.jumps)]:
            yield "QuTiP", *timed(drawn, lambda form=matrix_form: in_qutip(drawn, dt, form), dt / m.dt)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seed", type=int)
    parser.add_argument("--models", type=int, default=30)
    arguments = parser.parse_args()
    g = np.random.default_rng(arguments.seed)
    models = [Drawn.of(g) for _ in range(arguments.models)]
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder) / f"{k}.toml" for k in range(len(models))]
        for file, drawn in zip(files, models, strict=True):
            file.write_text(drawn.toml())
        lines = java("Steps", files)
    print("| Step | Loss | Qubits | dt | Nodes | Best peer | Its time | Back end | qrc | Ratio |")
    print("| --- | --- | ---: | ---: | ---: | --- | ---: | --- | ---: | ---: |")
    ratios = []
    for drawn, line in zip(models, lines, strict=True):
        backend, *numbers = line.split()
        ours, *features = map(float, numbers)
        results = list(peers(drawn))
        for name, _, first in results:
            if first is not None and np.abs(first - features).max() > 1e-7:
                raise AssertionError(f"{name} gives other features for\n{drawn.toml()}")
        peer, theirs, _ = min(results, key=lambda result: result[1])
        ratios.append(theirs / ours)
        model = f"{drawn.kind} | {'yes' if drawn.lossy else 'no'} | {drawn.model.qubits} | {drawn.model.dt:.3g}"
        times = f"{peer} | {1e3 * theirs:.3g} | {backend} | {1e3 * ours:.3g} | {ratios[-1]:.1f}"
        print(f"| {model} | {drawn.nodes} | {times} |", flush=True)
    print(f"\nThe least ratio is {min(ratios):.1f}, and the geometric mean {np.exp(np.mean(np.log(ratios))):.0f}.")


if __name__ == "__main__":
    main()
