"""Writes the gallery's data files again, beside this script."""

from pathlib import Path

import numpy as np
from scipy.integrate import solve_ivp

HERE = Path(__file__).parent


def write_intensity() -> None:
    """The Lorenz-Haken model of a chaotic laser, at 8 bits."""

    def slope(_: float, p: np.ndarray) -> list[float]:
        return [2 * (p[1] - p[0]), p[0] * (15 - p[2]) - p[1], p[0] * p[1] - 0.25 * p[2]]

    times = 100 + 0.3 * np.arange(2000)
    intensity = solve_ivp(slope, (0, times[-1]), [1, 1, 10], t_eval=times, rtol=1e-10, atol=1e-10).y[0] ** 2
    np.savetxt(
        HERE / "intensity.csv", np.rint(255 * intensity / intensity.max()), "%d", header="intensity", comments=""
    )


def write_states() -> None:
    """cos t |00> + sin t |11> mixed with white noise. A negative partial transpose marks the entangled ones."""
    rng = np.random.default_rng(1)
    angles, purities = rng.uniform(0, np.pi / 2, 500), rng.uniform(0, 1, (500, 1, 1))
    kets = np.stack([np.cos(angles), 0 * angles, 0 * angles, np.sin(angles)], axis=1)
    states = purities * kets[:, :, None] * kets[:, None, :] + (1 - purities) * np.eye(4) / 4
    transposed = states.reshape(-1, 2, 2, 2, 2).transpose(0, 1, 4, 3, 2).reshape(-1, 4, 4)
    labels = np.where(np.linalg.eigvalsh(transposed)[:, 0] < 0, "entangled", "separable")
    np.save(HERE / "states.npy", states)
    np.savetxt(HERE / "entangled.csv", labels, "%s", header="class", comments="")


if __name__ == "__main__":
    write_intensity()
    write_states()
