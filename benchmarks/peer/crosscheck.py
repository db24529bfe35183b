"""Holds `qrc simulate` against QuTiP on random models with complex, three-body and stiff terms and two inputs."""

import itertools
import sys
import tempfile
from pathlib import Path

import numpy as np

from models import REFERENCE, Model, expression, simulate

TOLERANCE = 1e-9
INPUTS = 6


def random_operator(rng, qubits, count, kinds, scale=1.0):
    terms = []
    for k in range(count):
        sites = rng.choice(qubits, size=min(qubits, 1 + k % 3), replace=False)
        coefficient = rng.normal() + (1j * rng.normal() if "Sm" in kinds else 0)
        terms.append((scale * coefficient, "*".join(f"{rng.choice(kinds)}{site}" for site in sites)))
    return terms


def random_model(rng, qubits, stiff):
    paulis, all_kinds = ["X", "Y", "Z"], ["X", "Y", "Z", "Sm", "Sp"]
    jumps = [random_operator(rng, qubits, 3, all_kinds, 0.3) for _ in range(3)]
    if stiff:
        jumps.append(random_operator(rng, qubits, 2, ["Sm"], 10))
    drives = [random_operator(rng, qubits, 2, paulis) for _ in range(2)]
    return Model(qubits, random_operator(rng, qubits, 3 * qubits, paulis), drives, jumps, rng.uniform(0.2, 0.8))


def as_matrices(model, folder):
    """Writes each operator as QuTiP holds it."""
    names = (f"operator{k}.npy" for k in itertools.count())

    def write(terms):
        name = next(names)
        np.save(folder / name, model.operator(terms).full())
        return name

    return write


def main():
    rng = np.random.default_rng(1)
    passed = failed = 0
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for qubits, stiff in itertools.product(range(1, 7), [False, True]):
            model = random_model(rng, qubits, stiff)
            inputs = rng.random((INPUTS, 2))
            expected = model.solve(inputs, **REFERENCE).features
            for form, write in [("expressions", expression), ("matrices", as_matrices(model, folder))]:
                error = np.abs(simulate(folder, model.toml(write), inputs)[0] - expected).max()
                print(f"{qubits} qubits, {'stiff' if stiff else 'mild'}, {form}: off by {error:.1e}")
                passed += bool(error <= TOLERANCE)
                failed += not error <= TOLERANCE
    print(f"QuTiP: {passed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
