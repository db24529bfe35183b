"""Models written once, as terms, and given both to QuTiP and to qrc.

An operator is a list of (coefficient, "X0*Sm1") terms.
"""

import itertools
import os
import re
import subprocess
import time
import warnings
from dataclasses import dataclass
from pathlib import Path

import numpy as np

with warnings.catch_warnings(action="ignore"):
    import qutip

QRC = str(Path(__file__).resolve().parents[2] / "qrc")

# QuTiP's options for features that are right to about 1e-12.
REFERENCE = {"method": "dop853", "matrix_form": True, "rtol": 1e-12, "atol": 1e-14}

# QuTiP's sigmam() is our raising operator; destroy(2) is |0><1|.
ONE_QUBIT = {
    "X": qutip.sigmax(),
    "Y": qutip.sigmay(),
    "Z": qutip.sigmaz(),
    "Sm": qutip.destroy(2),
    "Sp": qutip.create(2),
}


def expression(terms):
    return " + ".join(f"({complex(c).real!r} + {complex(c).imag!r}j)*{name}" for c, name in terms)


@dataclass(frozen=True)
class Solution:
    """The features after each input, the seconds that the solver alone spent on each, and the last state."""

    features: np.ndarray
    seconds: np.ndarray
    state: qutip.Qobj


@dataclass(frozen=True)
class Model:
    qubits: int
    hamiltonian: list
    drives: list
    jumps: list
    dt: float = 0.5

    def operator(self, terms):
        total = 0
        for coefficient, name in terms:
            product = coefficient
            for kind, site in re.findall(r"([A-Za-z]+)(\d+)", name):
                factors = [ONE_QUBIT[kind] if i == int(site) else qutip.qeye(2) for i in range(self.qubits)]
                product = product * qutip.tensor(factors).to("csr")
            total = total + product
        return total

    def observables(self):
        sites = range(self.qubits)
        names = [f"{a}{i}" for a in "XYZ" for i in sites]
        names += [f"{a}{i}*{a}{j}" for a in "XYZ" for i, j in itertools.combinations(sites, 2)]
        return [self.operator([(1, name)]) for name in names]

    def toml(self, write=expression):
        """The experiment file, with each operator as `write` gives it."""
        return (
            f"[reservoir]\nqubits = {self.qubits}\ndt = {self.dt!r}\nhamiltonian = {write(self.hamiltonian)!r}\n"
            f"drives = {[write(drive) for drive in self.drives]!r}\n"
            f"[designs.model]\njumps = {[write(jump) for jump in self.jumps]!r}\n"
        )

    def solve(self, inputs, start=None, **options):
        """Runs QuTiP, by default from the ground state."""
        driven = [[self.operator(drive), lambda t, s, c=c: s[c]] for c, drive in enumerate(self.drives)]
        hamiltonian = qutip.QobjEvo([self.operator(self.hamiltonian), *driven], args={"s": inputs[0]})
        jumps = [self.operator(jump) for jump in self.jumps]
        solver = qutip.MESolver(hamiltonian, jumps, options={"nsteps": 10**8, **options})
        solver.start(qutip.ket2dm(qutip.basis([2] * self.qubits, [0] * self.qubits)) if start is None else start, 0)
        observables = self.observables()
        rows, seconds = [], []
        for k, s in enumerate(inputs):
            before = time.perf_counter()
            state = solver.step((k + 1) * self.dt, args={"s": s})
            seconds.append(time.perf_counter() - before)
            rows.append([np.real(qutip.expect(o, state)) for o in observables])
        return Solution(np.array(rows), np.array(seconds), state)


def qrc(*arguments):
    """Runs the command, and returns the seconds that the whole process took."""
    start = time.perf_counter()
    run = subprocess.run([QRC, *map(str, arguments)], capture_output=True, text=True, check=False)
    if run.returncode != 0:
        raise RuntimeError(run.stderr)
    return time.perf_counter() - start


def java(main: str, files: list[Path]) -> list[str]:
    """The lines that a class of the benchmarks prints."""
    root = Path(QRC).parent
    target = root / "benchmarks" / "target"
    command = [f"{os.environ['JAVA_HOME']}/bin/java", f"@{root}/scripts/java.options"]
    command += ["-cp", f"{target}/classes:{target}/lib/*", f"org.qrc4j.benchmarks.{main}", *files]
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout.splitlines()


def simulate(folder, toml, inputs, *options):
    """qrc's features, and the seconds that its process took."""
    (folder / "model.toml").write_text(toml)
    np.save(folder / "inputs.npy", inputs)
    files = ["--input", folder / "inputs.npy", "--out", folder / "features.npy", "--force"]
    seconds = qrc("simulate", folder / "model.toml", *files, *options)
    return np.load(folder / "features.npy"), seconds
