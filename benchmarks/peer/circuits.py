"""Holds `qrc simulate` against Qiskit Aer on random noisy circuits with two inputs and feedback.

Usage: circuits.py [CIRCUITS PER SIZE]
"""

import itertools
import json
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from qiskit import QuantumCircuit, transpile
from qiskit.circuit import Instruction
from qiskit.circuit.library import UnitaryGate, get_standard_gate_name_mapping
from qiskit.quantum_info import DensityMatrix, Kraus, Pauli, random_quantum_channel, random_unitary
from qiskit_aer import AerSimulator, noise

from models import simulate

TOLERANCE = 1e-10
INPUTS = 5
GATES = (
    "id x y z h s sdg t tdg sx sxdg p rx ry rz u u1 u2 u3 swap rxx ryy rzz "
    "cx cy cz ch csx cp crx cry crz cu cu1 cu3 ccx cswap"
)
CHANNELS = {
    "amplitude-damping": noise.amplitude_damping_error,
    "dephasing": lambda p: noise.pauli_error([("Z", p), ("I", 1 - p)]),
    "depolarising": lambda p: noise.depolarizing_error(p, 1),
}
AER = AerSimulator(method="density_matrix", zero_threshold=0)

Values = dict[str, float]


class Operation(NamedTuple):
    """One operation as a file holds it, and as Qiskit's instructions at given inputs and features."""

    table: dict[str, object]
    instructions: Callable[[Values], list[tuple[Instruction, list[int]]]]


def fraction(rng: np.random.Generator) -> tuple[str, Callable[[Values], float]]:
    a, name = rng.uniform(0.5, 3), rng.choice(["s0", "s1", "f0", "f2"])
    return f"sin({a}*{name} + s1/3)^2", lambda v: np.sin(a * v[name] + v["s1"] / 3) ** 2


def gate(rng: np.random.Generator, name: str, qubits: int) -> Operation:
    template = get_standard_gate_name_mapping()[name]
    on = rng.permutation(qubits)[: template.num_qubits].tolist()
    angles = [fraction(rng) for _ in template.params]
    table = {"gate": name, "on": on} | ({"angle": [f"2*pi*{text}" for text, _ in angles]} if angles else {})
    return Operation(table, lambda v: [(template.base_class(*(2 * np.pi * at(v) for _, at in angles)), on)])


def others(rng: np.random.Generator, qubits: int, save: Callable[[np.ndarray], str]) -> Iterator[Operation]:
    """Every operation but the gates. Qiskit's first qubit is the rightmost factor of a matrix."""

    def sites(most: int) -> list[int]:
        return rng.permutation(qubits)[: rng.integers(1, most + 1)].tolist()

    def channel(name: str) -> Operation:
        on, (text, p) = sites(3), fraction(rng)
        table = {"channel": name, "on": on, "p": f"{text}/5"}
        return Operation(table, lambda v: [(CHANNELS[name](p(v) / 5).to_instruction(), [site]) for site in on])

    yield from map(channel, CHANNELS)
    turned = sites(4)
    unitary = random_unitary(2 ** len(turned), seed=rng).data
    yield Operation({"unitary": save(unitary), "on": turned}, lambda _: [(UnitaryGate(unitary), turned[::-1])])
    mixed = sites(2)
    kraus = Kraus(random_quantum_channel(2 ** len(mixed), rank=2, seed=rng))
    table = {"kraus": [save(k) for k in kraus.data], "on": mixed}
    yield Operation(table, lambda _: [(kraus.to_instruction(), mixed[::-1])])
    measured = sites(1)
    yield Operation({"measure": measured}, lambda _: [(noise.phase_damping_error(1).to_instruction(), measured)])
    fresh, (text, population) = sites(1), fraction(rng)

    def reset(v: Values) -> list[tuple[Instruction, list[int]]]:
        circuit = QuantumCircuit(1)
        circuit.reset(0)
        circuit.ry(2 * np.arcsin(np.sqrt(population(v))), 0)
        return [(instruction.operation, fresh) for instruction in circuit]

    yield Operation({"reset": fresh, "population": text}, reset)


def on_aer(step: list[Operation], qubits: int, inputs: np.ndarray) -> np.ndarray:
    """The standard observables after each input."""
    groups = [[i] for i in range(qubits)], [list(pair) for pair in itertools.combinations(range(qubits), 2)]
    observables = [(Pauli(axis * len(on)), on) for group in groups for axis in "XYZ" for on in group]
    state = DensityMatrix.from_int(0, 2**qubits)
    rows = [[0.0] * len(observables)]
    for s0, s1 in inputs:
        circuit = QuantumCircuit(qubits)
        circuit.set_density_matrix(state)
        for operation in step:
            for instruction, on in operation.instructions({"s0": s0, "s1": s1, "f0": rows[-1][0], "f2": rows[-1][2]}):
                circuit.append(instruction, on)
        circuit.save_density_matrix()
        state = AER.run(transpile(circuit, AER, optimization_level=0), shots=1).result().data()["density_matrix"]
        rows.append([state.expectation_value(*observable).real for observable in observables])
    return np.array(rows[1:])


def error(rng: np.random.Generator, qubits: int, folder: Path) -> float:
    """Of one circuit that has every gate that fits and every other operation, in a random order."""
    names = (f"matrix{k}.npy" for k in itertools.count())

    def save(matrix: np.ndarray) -> str:
        np.save(folder / (name := next(names)), matrix)
        return name

    fitting = [name for name in GATES.split() if get_standard_gate_name_mapping()[name].num_qubits <= qubits]
    step = [gate(rng, name, qubits) for name in fitting] + list(others(rng, qubits, save))
    rng.shuffle(step)
    tables = (", ".join(f"{key} = {json.dumps(value)}" for key, value in op.table.items()) for op in step)
    toml = f"[reservoir]\nqubits = {qubits}\nstep = [{', '.join('{' + table + '}' for table in tables)}]\n"
    inputs = rng.random((INPUTS, 2))
    return np.abs(simulate(folder, toml, inputs)[0] - on_aer(step, qubits, inputs)).max()


def main(count: int = 1) -> int:
    rng = np.random.default_rng(1)
    with tempfile.TemporaryDirectory() as name:
        errors = [max(error(rng, qubits, Path(name)) for _ in range(count)) for qubits in range(1, 9)]
    print("Qiskit Aer, 1 to 8 qubits: off by", ", ".join(f"{worst:.1e}" for worst in errors))
    return 0 if all(worst <= TOLERANCE for worst in errors) else 1


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
