"""Scores the memory of the designs in a design.toml with NumPy and SciPy alone, on fresh inputs and sampled shots.

It takes the paper's kind of reservoir: a preset, or a Hamiltonian with one drive, and the standard observables.
"""

import argparse
import itertools
import re
import tomllib
from functools import reduce
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import expm_multiply

ONE_QUBIT = {"X": [[0, 1], [1, 0]], "Y": [[0, -1j], [1j, 0]], "Z": [[1, 0], [0, -1]]}
ONE_QUBIT |= {"Sm": [[0, 1], [0, 0]], "Sp": [[0, 0], [1, 0]]}
# Each turns its axis into Z.
TURNS = [np.array([[1, 1], [1, -1]]) / 2**0.5, np.array([[1, -1j], [1, 1j]]) / 2**0.5, np.eye(2)]
WASHOUT, TRAIN, TEST, DELAYS = 300, 600, 400, 20
RIDGES = [10.0**k for k in range(-10, 3)]


def operator(text: str, n: int) -> np.ndarray:
    """A sum of terms that are each a number times a product of operators."""
    total = np.zeros((2**n, 2**n), complex)
    for sign, number, names in re.findall(r"(- |)(\([^)]*\)|[-\d.eE]+j?)((?:\*[A-Z]\w*)+)", text):
        term = complex(number) * (-1 if sign else 1) * np.eye(2**n)
        for kind, site in re.findall(r"([A-Za-z]+)(\d+)", names):
            term = term @ np.kron(np.kron(np.eye(2 ** int(site)), ONE_QUBIT[kind]), np.eye(2 ** (n - 1 - int(site))))
        total += term
    return total


def commutator(h: np.ndarray) -> Any:
    one = sparse.eye_array(len(h))
    return -1j * (sparse.kron(h, one) - sparse.kron(one, h.conj()))


def states(reservoir: dict[str, Any], design: dict[str, Any], inputs: np.ndarray) -> np.ndarray:
    n, own = reservoir["qubits"], design.get("reservoir")
    if own:
        h, drive = operator(own["hamiltonian"], n), operator(own["drives"][0], n)
    else:
        g = np.random.default_rng(design["seed"])
        drive = operator(" + ".join(f"0.5*X{i}" for i in range(n)), n)
        terms = [f"{g.uniform(-1, 1)}*X{i}*X{j}" for i, j in itertools.combinations(range(n), 2)]
        h = drive + operator(" + ".join(terms + [f"0.5*Z{i}" for i in range(n)]), n)
    jumps = [operator(text, n) for text in design["jumps"]]
    fixed = commutator(h - 0.5j * sum(a.conj().T @ a for a in jumps)) + sum(
        sparse.kron(sparse.csr_array(a), a.conj()) for a in jumps
    )
    dt, rho = design.get("dt", reservoir["dt"]), np.eye(1, 4**n, dtype=complex)[0]
    fixed, driven = dt * fixed.tocsr(), dt * commutator(drive).tocsr()
    return np.array([rho := expm_multiply(fixed + s * driven, rho) for s in inputs]).reshape(-1, 2**n, 2**n)


def features(rhos: np.ndarray, shots: int | None, g: np.random.Generator) -> np.ndarray:
    n = len(rhos[0]).bit_length() - 1
    bits = 1 - 2 * (np.arange(2**n) >> np.arange(n)[:, None] & 1)
    signs = np.array([*bits, *(a * b for a, b in itertools.combinations(bits, 2))])
    columns = [np.ones((len(rhos), 1))]
    for turn in TURNS:
        u = reduce(np.kron, [turn] * n)
        p = np.einsum("ij,tjk,ik->ti", u, rhos, u.conj(), optimize=True).real.clip(0)
        columns.append((p if shots is None else g.multinomial(shots, p / p.sum(1, keepdims=True)) / shots) @ signs.T)
    return np.hstack(columns)


def capacity(x: np.ndarray, y: np.ndarray, fitted: int, end: int, ridge: float) -> float:
    u, sigma, vt = np.linalg.svd(x[:fitted], full_matrices=False)
    predicted = x[fitted:end] @ (vt.T * sigma / (sigma**2 + ridge)) @ u.T @ y[:fitted]
    return sum(np.corrcoef(a, b)[0, 1] ** 2 for a, b in zip(predicted.T, y[fitted:end].T, strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    tables = tomllib.loads(parser.parse_args().file.read_text())
    g, scores = np.random.default_rng(1), []
    for name, design in tables["designs"].items():
        if name.startswith("designed-"):
            inputs = g.random(WASHOUT + TRAIN + TEST)
            rhos = states(tables["reservoir"], design, inputs)[WASHOUT:]
            y = np.array([np.roll(inputs, delay)[WASHOUT:] for delay in range(1, DELAYS + 1)]).T
            exact, noisy = features(rhos, None, g), features(rhos, 10_000, g)
            ridge = max(RIDGES, key=lambda ridge: capacity(noisy, y, 450, TRAIN, ridge))
            scores.append([capacity(exact, y, TRAIN, len(y), 1e-8), capacity(noisy, y, TRAIN, len(y), ridge)])
    exact, noisy = np.mean(scores, axis=0)
    print(f"{len(scores)} designs: a memory of {exact:.2f} with exact features, and {noisy:.2f} at 10,000 shots")


if __name__ == "__main__":
    main()
