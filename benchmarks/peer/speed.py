"""Times qrc's whole process beside QuTiP's solver, on one core and the same models."""

import argparse
import math
import re
import statistics
import tempfile
from pathlib import Path

import numpy as np

from cells import FURTHER, MAIN
from fastest import fastest
from models import REFERENCE, java, qrc, simulate

INPUTS_PER_RESERVOIR = 1200
# How many inputs QuTiP is timed on, and features are compared on.
PEER_INPUTS = {5: 40, 6: 16, 7: 6, 8: 4}


def arithmetic(files):
    """The core's peak, and per file the multiply-adds and seconds of one input in the compiled engine."""
    peak, *lines = java("Arithmetic", files)
    return float(peak), [tuple(map(float, line.split())) for line in lines]


def whole_process(cell, file, inputs):
    """Seconds per input, start-up, readout and report included, over at least so many inputs."""
    if cell.command == "simulate":
        return simulate(file.parent, cell.toml(), np.random.default_rng(1).random((inputs, 1)))[1] / inputs
    reservoirs = math.ceil(inputs / INPUTS_PER_RESERVOIR)
    options = ["--tasks", "stm", "--washout", 200, "--reservoirs", reservoirs, "--out", file.with_suffix("")]
    return qrc("compare", file, *options) / (reservoirs * INPUTS_PER_RESERVOIR)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pattern", nargs="?", default="", help="only the cells whose names match, such as 'local-5'")
    parser.add_argument("--seconds", type=float, default=10, help="the least time that each of our runs simulates for")
    arguments = parser.parse_args()
    cells = [cell for cell in MAIN + FURTHER if re.search(arguments.pattern, cell.name)]
    if not cells:
        parser.error(f"no cell matches; choose from {', '.join(cell.name for cell in MAIN + FURTHER)}")

    with tempfile.TemporaryDirectory() as name:
        files = [Path(name) / f"{cell.name}.toml" for cell in cells]
        for cell, file in zip(cells, files, strict=True):
            file.write_text(cell.toml())
        peak, counts = arithmetic(files)
        print(f"Peak: {peak / 1e9:.1f}e9 multiply-adds a second. Times are milliseconds per input.\n")
        print("| Model | QuTiP's mode | QuTiP | Its error | qrc | Our error | Ratio | Engine alone | Share of peak |")
        print("| --- | --- | ---: | ---: | ---: | ---: | ---: | ---: | ---: |")
        ratios = {}
        for cell, file, (multiply_adds, engine) in zip(cells, files, counts, strict=True):
            model, inputs = cell.first_reservoir(PEER_INPUTS[cell.qubits])
            peer = fastest(model, inputs, fades=cell.design == "dephasing")
            ours = whole_process(cell, file, math.ceil(arguments.seconds / engine))
            features, _ = simulate(file.parent, cell.toml(), inputs)
            error = np.abs(features - model.solve(inputs, **REFERENCE).features).max()
            ratio, alone = peer.seconds_per_input / ours, peer.seconds_per_input / engine
            ratios[cell] = ratio
            print(
                f"| {cell.name} | {peer.name} | {1e3 * peer.seconds_per_input:.4g} | {peer.error:.0e} "
                f"| {1e3 * ours:.3g} | {error:.0e} | {ratio:.0f} | {alone:.0f} | {multiply_adds / ours / peak:.0%} |",
                flush=True,
            )
    print()
    for title, chosen in [("main cells", MAIN), ("without dephasing", [c for c in MAIN if c.design != "dephasing"])]:
        if values := [ratios[cell] for cell in chosen if cell in ratios]:
            print(
                f"{len(values)} {title}: geometric mean {statistics.geometric_mean(values):.1f}, least {min(values):.1f}"
            )


if __name__ == "__main__":
    main()
