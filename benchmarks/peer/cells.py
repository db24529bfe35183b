"""The benchmark's models: each as an experiment file for qrc, and as terms for QuTiP."""

import itertools
from dataclasses import dataclass

import numpy as np

from models import Model

FIRST_SEED = 518677875
DESIGNS = ["local", "collective", "pair-loss", "exchange", "gain-loss", "dephasing"]
QUBITS = [5, 6, 7, 8]


@dataclass(frozen=True)
class Cell:
    qubits: int
    design: str
    hamiltonian: str = "xx"
    strength: float = 1
    command: str = "compare"

    @property
    def name(self):
        extras = [self.hamiltonian != "xx" and self.hamiltonian, self.strength != 1 and f"x{self.strength:g}"]
        extras += [self.command != "compare" and self.command]
        return "-".join([self.design, *filter(None, extras), str(self.qubits)])

    def kossakowski_factor(self):
        """A random complex square matrix F, for the full-rank F F† over the lowering operators."""
        rng = np.random.default_rng(1)
        factor = rng.normal(size=(self.qubits,) * 2) + 1j * rng.normal(size=(self.qubits,) * 2)
        return factor * np.sqrt(self.qubits) / np.linalg.norm(factor)

    def toml(self):
        design = f"family = {self.design!r}\nstrength = {self.strength}"
        if self.design == "kossakowski":
            factor = self.kossakowski_factor()
            design = f"kossakowski = {[[str(c) for c in row] for row in (factor @ factor.conj().T).tolist()]}"
        return f"[reservoir]\nqubits = {self.qubits}\nhamiltonian = {self.hamiltonian!r}\n[designs.d]\n{design}\n"

    def jumps(self):
        n = self.qubits
        sites, pairs = range(n), list(itertools.combinations(range(n), 2))

        def each(rate, names):
            return [[(np.sqrt(rate * self.strength), name)] for name in names]

        lowering = [f"Sm{i}" for i in sites]
        hops = [f"Sm{i}*Sp{j}" for i, j in itertools.permutations(sites, 2)]
        return {
            "local": each(1, lowering),
            "collective": [[(np.sqrt(self.strength), name) for name in lowering]],
            "pair-loss": each(4 / (n - 1), [f"Sm{i}*Sm{j}" for i, j in pairs]),
            "exchange": each(0.4, lowering) + each(1.2 / (n - 1), hops),
            "gain-loss": each(10 / 13, lowering) + each(3 / 13, [f"Sp{i}" for i in sites]),
            "dephasing": each(0.5, [f"Z{i}" for i in sites]),
            "kossakowski": [list(zip(column, lowering, strict=True)) for column in self.kossakowski_factor().T],
        }[self.design]

    def first_reservoir(self, inputs):
        """The model and the first inputs that qrc draws for its first seed."""
        rng = np.random.default_rng(FIRST_SEED)
        axes, field, drive = {"xx": ("X", "Z", "X"), "xy": ("XY", "Z", "X"), "zz": ("Z", "X", "Z")}[self.hamiltonian]
        static = [(0.5, f"{axis}{i}") for axis in (field, drive) for i in range(self.qubits)]
        for i, j in itertools.combinations(range(self.qubits), 2):
            coupling = rng.uniform(-1, 1)
            static += [(coupling / len(axes), f"{axis}{i}*{axis}{j}") for axis in axes]
        drives = [[(0.5, f"{drive}{i}") for i in range(self.qubits)]]
        return Model(self.qubits, static, drives, self.jumps()), rng.random((inputs, 1))


MAIN = [Cell(qubits, design) for design in DESIGNS for qubits in QUBITS]
FURTHER = [
    cell
    for qubits in (5, 7)
    for cell in [
        Cell(qubits, "local", hamiltonian="xy"),
        Cell(qubits, "collective", hamiltonian="xy"),
        Cell(qubits, "local", hamiltonian="zz"),
        Cell(qubits, "collective", hamiltonian="zz"),
        Cell(qubits, "kossakowski"),
        Cell(qubits, "collective", strength=16),
        Cell(qubits, "local", command="simulate"),
        Cell(qubits, "collective", command="simulate"),
    ]
]
