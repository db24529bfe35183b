"""Holds every file of examples/gallery against dense matrices in NumPy, written from the papers' equations.

It shares nothing with qrc but the documented streams of the random draws.
"""

import csv
import itertools
import re
import sys
import tempfile
import zlib
from collections.abc import Callable, Iterator
from functools import reduce
from pathlib import Path

import numpy as np
from scipy.linalg import expm

from models import qrc, simulate

GALLERY = Path(__file__).parents[2] / "examples" / "gallery"
TOLERANCE = 1e-9
SEED = 7
X, Y, Z = np.array([[0, 1], [1, 0]]), np.array([[0, -1j], [1j, 0]]), np.diag([1, -1])
SM, ONE = np.array([[0, 1], [0, 0]]), np.diag([0, 1])

Array = np.ndarray
Rows = Iterator[list[float]]


def on(n: int, *factors: tuple[Array, int]) -> Array:
    matrices = [reduce(np.matmul, [m for m, site in factors if site == k], np.eye(2)) for k in range(n)]
    return reduce(np.kron, matrices)


def pairs(n: int) -> list[tuple[int, int]]:
    return list(itertools.combinations(range(n), 2))


def stream(place: str, number: int, *indices: int, seed: int = SEED) -> np.random.Generator:
    return np.random.default_rng([seed, zlib.crc32(place.encode()), number, *indices])


def copy_seeds(count: int) -> list[int]:
    return [SEED, *np.random.default_rng([0x636F7079, SEED]).integers(2**31 - 1, size=count - 1).tolist()]


def coupled(n: int, size: float, axis: Array = X, sites: int | None = None, seed: int = SEED) -> Array:
    return sum(
        stream("hamiltonian", 0, i, j, seed=seed).uniform(-size, size) * on(n, (axis, i), (axis, j))
        for i, j in pairs(sites or n)
    )


def field(n: int, axis: Array, sites: int | None = None) -> Array:
    return sum(on(n, (axis, i)) for i in range(sites or n))


def ground(n: int) -> Array:
    return on(n, *((np.diag([1, 0]), i) for i in range(n)))


def kraus(rho: Array, *operators: Array) -> Array:
    return sum(k @ rho @ k.conj().T for k in operators)


def reset(rho: Array, n: int, site: int, p: float) -> Array:
    ket = np.sqrt([1 - p, p])
    return kraus(rho, *(on(n, (np.outer(ket, bra), site)) for bra in np.eye(2)))


def damp(rho: Array, n: int, site: int, p: float) -> Array:
    return kraus(rho, on(n, (np.diag([1, np.sqrt(1 - p)]), site)), on(n, (np.sqrt(p) * SM, site)))


def depolarise(rho: Array, n: int, site: int, p: float) -> Array:
    return (1 - p) * rho + p * kraus(rho, *(on(n, (m / 2, site)) for m in (np.eye(2), X, Y, Z)))


def lindblad(rho: Array, h: Array, jumps: list[Array], time: float) -> Array:
    """A Taylor series over short pieces."""
    drift = -1j * h - sum(j.conj().T @ j for j in jumps) / 2
    pieces = int(np.ceil(2 * time * np.linalg.norm(drift, 2)))
    for _ in range(pieces):
        term = rho
        for k in range(1, 25):
            term = (drift @ term + term @ drift.conj().T + kraus(term, *jumps)) * time / pieces / k
            rho = rho + term
    return rho


def read(rho: Array, observables: list[Array]) -> list[float]:
    return [np.trace(o @ rho).real for o in observables]


def each(n: int, axis: Array, sites: int | None = None) -> list[Array]:
    return [on(n, (axis, i)) for i in range(sites or n)]


def each_pair(n: int, axis: Array, sites: int | None = None) -> list[Array]:
    return [on(n, (axis, i), (axis, j)) for i, j in pairs(sites or n)]


def standard(n: int) -> list[Array]:
    return [o for kind in (each, each_pair) for axis in (X, Y, Z) for o in kind(n, axis)]


def rotation(n: int, i: int, j: int, angle: float) -> Array:
    """RX on both, then CX, RZ, CX."""
    cx = on(n, (np.eye(2) - ONE, i)) + on(n, (ONE, i), (X, j))
    return cx @ expm(-0.5j * angle * on(n, (Z, j))) @ cx @ expm(-0.5j * angle * (on(n, (X, i)) + on(n, (X, j))))


def reset_encoded(u: Array, h: Array, observables: list[Array], nodes: int, after: Callable = lambda rho: rho) -> Rows:
    rho, unitary = ground(5), expm(-10j * h / nodes)
    for s in u[:, 0]:
        rho, row = reset(rho, 5, 0, s), []
        for _ in range(nodes):
            rho = kraus(rho, unitary)
            row += read(rho, observables)
            rho = after(rho)
        yield row


def spins(seed: int = SEED) -> Array:
    return coupled(5, 0.5, seed=seed) + 0.5 * field(5, Z)


def virtual_nodes(u: Array) -> Rows:
    return reset_encoded(u, spins(), each(5, Z), 10)


def copies(u: Array) -> Rows:
    return iter(np.hstack([list(reset_encoded(u, spins(seed), each(5, Z), 1)) for seed in copy_seeds(3)]).tolist())


def disorder(u: Array) -> Rows:
    fields = sum((1 + stream("hamiltonian", 1, i).uniform(-1, 1)) * on(5, (Z, i)) / 2 for i in range(5))
    return reset_encoded(u, coupled(5, 0.5) + fields, standard(5), 1)


def weak_measurement(u: Array) -> Rows:
    """Each axis has an ensemble of its own, which is dephased along it."""
    kept = (1 + np.exp(-(0.3**2) / 2)) / 2

    def ensemble(axis: Array) -> Array:
        def disturb(rho: Array) -> Array:
            return reduce(lambda r, p: kept * r + (1 - kept) * p @ r @ p, each(5, axis), rho)

        return np.array(list(reset_encoded(u, spins(), each(5, axis) + each_pair(5, axis), 1, disturb)))

    parts = [ensemble(axis) for axis in (X, Y, Z)]
    return iter(np.hstack([p[:, :5] for p in parts] + [p[:, 5:] for p in parts]).tolist())


def tuned_loss(u: Array) -> Rows:
    rho = ground(5)
    for s in u[:, 0]:
        h = coupled(5, 1) + 0.5 * field(5, Z) + 0.5 * (1 + s) * field(5, X)
        rho = lindblad(rho, h, [np.sqrt(0.1) * j for j in each(5, SM)], 0.5)
        yield read(rho, standard(5))


def nisqrc(u: Array) -> Rows:
    fixed = sum(stream("hamiltonian", 0, i, j).uniform() * on(5, (Z, i), (Z, j)) for i, j in pairs(5))
    fixed = fixed + sum(stream("hamiltonian", 1, i).uniform(0.5, 1.5) * on(5, (X, i)) for i in range(5))
    drive = sum(stream("hamiltonian", 2, i).uniform() * on(5, (Z, i)) for i in range(5))
    rho = ground(5)
    for s in u[:, 0]:
        rho = kraus(rho, expm(-1j * (fixed + s * drive)))
        yield np.diag(rho).real.reshape(4, 8).sum(axis=0).tolist()
        rho = np.kron(np.einsum("aibi->ab", rho.reshape(4, 8, 4, 8)), ground(3))


def natural_noise(u: Array) -> Rows:
    chances = [stream("step.6.p", 0).uniform(0.1, 0.4), stream("step.7.p", 0).uniform(0.4, 0.7)]
    rho = ground(4)
    for s in u[:, 0]:
        rho = kraus(rho, rotation(4, 0, 1, 2 * s) @ rotation(4, 2, 3, 2 * s))
        for site in range(4):
            rho = depolarise(damp(rho, 4, site, 0.75 * chances[site % 2]), 4, site, 0.25 * 0.4)
        yield read(rho, each(4, Z))


def feedback(u: Array) -> Rows:
    real, imaginary = stream("step.16.unitary", 0).standard_normal((2, 16, 16))
    q, r = np.linalg.qr(real + 1j * imaginary)
    haar, z = q * np.sign(np.diag(r).real), [0.0] * 4
    for s in u[:, 0]:
        gates = [rotation(4, 0, 1, 0.001 * s), *(rotation(4, m, (m + 1) % 4, z[m]) for m in range(4)), haar]
        z = read(reduce(kraus, gates, ground(4)), each(4, Z))
        yield z


def higher_order(u: Array) -> Rows:
    seeds = copy_seeds(3)
    weights = np.array([[stream("parameters.mix", 0, k, seed=seed).uniform() for k in range(75)] for seed in seeds])
    states, row = [ground(5)] * 3, [0.0] * 75
    for s in u:
        mixed, row = weights @ (1 + np.array(row)) / 150, []
        for c, seed in enumerate(seeds):
            for site in range(3):
                states[c] = reset(states[c], 5, site, 0.7 * s[site] + 0.3 * mixed[c])
            for _ in range(5):
                states[c] = kraus(states[c], expm(-0.8j * spins(seed)))
                row += read(states[c], each(5, Z))
        yield row


def rydberg(windows: Array) -> Rows:
    n = windows.shape[-1]
    shifts = sum(2 * np.pi * 862690 / (10 * (j - i)) ** 6 * on(n, (ONE, i), (ONE, j)) for i, j in pairs(n))
    observables = np.array([np.diag(o) for o in each(n, Z) + each_pair(n, Z)])
    for window in windows.reshape(-1, n):
        detuning = sum(6 * (v / 255 - 0.234706164) * on(n, (ONE, i)) for i, v in enumerate(window))
        energies, vectors = np.linalg.eigh(np.pi * field(n, X) + shifts - detuning)
        kets = [vectors @ (np.exp(-0.5j * k * energies) * vectors[0].conj()) for k in range(1, 9)]
        yield np.concatenate([observables @ np.abs(ket) ** 2 for ket in kets]).tolist()


def non_markovian(u: Array) -> Rows:
    observables = each(6, X, 3) + each(6, Y, 3) + each(6, Z, 3) + each_pair(6, Z, 3)
    rho = ground(6)
    for s in u[:, 0]:
        h = coupled(6, 1, sites=3) + field(6, Z, 3) + (1 + s) * field(6, X, 3)
        rho = lindblad(rho, h, [np.sqrt(0.5) * j for j in each(6, SM, 3)], 0.5)
        for i in range(3):
            swap = sum(on(6, (m, i), (m, i + 3)) for m in (np.eye(2), X, Y, Z)) / 2
            rho = depolarise(kraus(rho, (np.eye(64) - 1j * swap) / np.sqrt(2)), 6, i + 3, 0.1)
        yield read(rho, observables)


def quantum_inputs(states: Array) -> Rows:
    hops = sum(stream("hamiltonian", 0, i, j).uniform(-1, 1) * on(5, (SM.T, i), (SM, j)) for i, j in pairs(5))
    h = hops + hops.T + 0.5 * sum(each(5, X)[2:])
    for state in states:
        rho, row = np.kron(state, ground(3)), []
        for _ in range(4):
            rho = lindblad(rho, h, [0.5 * j for j in each(5, SM)[2:]], 1)
            row += read(rho, each(5, ONE)[2:])
        yield row


def one_setting(name: str, **changes: object) -> str:
    """A gallery file without its sweep, and with some keys changed or, by None, removed."""
    text = (GALLERY / f"{name}.toml").read_text().split("[sweep]")[0].replace("[designs.linear]", "")
    text = re.sub(r'"(\w+\.(csv|npy))"', lambda file: f'"{(GALLERY / file[1]).as_posix()}"', text)
    for key, value in changes.items():
        text = re.sub(rf"(?m)^{key} = .*$", "" if value is None else f"{key} = {value}", text)
    return text


def nmse(features: Array, targets: Array, train: int, start: int, ridge: float) -> float:
    """Of a ridge regression with a free bias."""
    x, y = features - features[:train].mean(axis=0), targets - targets[:train].mean()
    rows = np.vstack([x[:train], np.sqrt(ridge) * np.eye(x.shape[1])])
    weights = np.linalg.lstsq(rows, np.append(y[:train], np.zeros(x.shape[1])))[0]
    return np.mean((x[start:] @ weights - y[start:]) ** 2) / np.var(y[start:])


def score(folder: Path, text: str, metric: str) -> float:
    (folder / "task.toml").write_text(text)
    qrc("compare", folder / "task.toml", "--seeds", SEED, "--out", folder / metric)
    with open(folder / metric / "scores.csv") as file:
        return next(float(row["value"]) for row in csv.DictReader(file) if row["metric"] == metric)


def errors(folder: Path) -> Iterator[tuple[str, float]]:
    rng = np.random.default_rng(1)
    u = rng.uniform(size=(12, 1))
    for twin, inputs, changes in [
        (virtual_nodes, u, {}),
        (copies, u, {}),
        (disorder, u, {}),
        (weak_measurement, u, {"shots": None}),
        (tuned_loss, u, {}),
        (nisqrc, 2 * u - 1, {}),
        (natural_noise, u / 5, {"damping_share": 0.75}),
        (feedback, u, {}),
        (higher_order, rng.uniform(size=(8, 3)), {}),
        (rydberg, rng.uniform(0, 255, size=(3, 1, 6)), {"qubits": 6}),
        (non_markovian, u, {}),
    ]:
        name = twin.__name__.replace("_", "-")
        ours, _ = simulate(folder, one_setting(name, **changes), inputs, "--seeds", SEED)
        yield name, np.abs(ours.reshape(len(inputs), -1) - list(twin(inputs))).max()

    series = np.loadtxt(GALLERY / "intensity.csv", skiprows=1)
    features = np.array(list(rydberg(np.lib.stride_tricks.sliding_window_view(series, 3)[:1990])))
    theirs = nmse(features, series[3:1993], 1390, 1400, 0.01)
    yield "rydberg, its NMSE", abs(score(folder, one_setting("rydberg", qubits=3), "laser") - theirs)

    # Only a task takes a state per sample. A regression on states shows any error in their features.
    kets = rng.standard_normal((30, 4)) + 1j * rng.standard_normal((30, 4))
    kets /= np.linalg.norm(kets, axis=1, keepdims=True)
    targets = np.abs(kets[:, 1] - kets[:, 3]) ** 2
    features = np.array(list(quantum_inputs(kets[:, :, None] * kets[:, None, :].conj())))
    np.save(folder / "kets.npy", kets)
    np.save(folder / "targets.npy", targets)
    text = one_setting("quantum-inputs", states='"kets.npy"', targets='"targets.npy"', kind=None) + "ridge = 1e-3"
    yield "quantum-inputs, an NMSE", abs(score(folder, text, "entanglement") - nmse(features, targets, 18, 24, 1e-3))

    np.save(folder / "start.npy", np.kron(kets[0], np.eye(8)[0]))
    text = one_setting("quantum-inputs").replace("dt = 4", 'dt = 4\ninitial_state = "start.npy"')
    yield "quantum-inputs", np.abs(simulate(folder, text, u[:1], "--seeds", SEED)[0] - features[0]).max()


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        found = dict(errors(Path(folder)))
    for name, error in found.items():
        print(f"{name:26} {error:.1e}")
    unchecked = {file.stem for file in GALLERY.glob("*.toml")} - found.keys()
    if unchecked or not all(error <= TOLERANCE for error in found.values()):
        sys.exit(f"The gallery must agree with NumPy to {TOLERANCE}. Files without a check: {sorted(unchecked)}")


if __name__ == "__main__":
    main()
