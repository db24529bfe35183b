"""Times the Python package beside the same steps in Java, on one core."""

import gc
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import qrc4j as qrc


def least(call: Callable[[], object]) -> float:
    """Of the calls that fit in four seconds."""
    times: list[float] = []
    while sum(times) < 4:
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return min(times)


def megabytes() -> float:
    gc.collect()
    return int(Path("/proc/self/statm").read_text().split()[1]) * 4096 / 1e6


def main() -> None:
    start = time.perf_counter()
    qrc.Reservoir().run([0.1, 0.2])
    print(f"The first result: {time.perf_counter() - start:.2f} s")
    from models import java

    u = np.random.default_rng(1).random(1200)
    for qubits in (3, 5):
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "model.toml")
            file.write_text(f"[reservoir]\nqubits = {qubits}\n")
            plain = float(java("Steps", [file])[0].split()[1])
        res = qrc.Reservoir(qubits=qubits)
        run = least(lambda res=res: res.run(u)) / len(u)
        step = least(lambda res=res: [res.step(s) for s in u]) / len(u)
        print(f"{qubits} qubits, µs per input: Java {1e6 * plain:.1f}, run {1e6 * run:.1f}, step {1e6 * step:.1f}")
    sizes, start = [], time.perf_counter()
    for k in range(1, 10_001):
        qrc.Reservoir(np.diag(u[:4]), ["X0"], ["Sm0 + Sm1"]).step(0.5)
        if k % 2000 == 0:
            sizes.append(f"{megabytes():.0f}")
    print(f"10,000 reservoirs take {time.perf_counter() - start:.0f} s. MB after each 2,000: {', '.join(sizes)}")


if __name__ == "__main__":
    main()
