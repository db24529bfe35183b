"""Finds QuTiP's fastest mode that is right to 1e-9."""

import itertools
from dataclasses import dataclass

import numpy as np

ACCURACY = 1e-9
TOLERANCES = [1e-6, 1e-7, 1e-8, 1e-9, 1e-10]


@dataclass(frozen=True)
class Mode:
    name: str
    seconds_per_input: float
    error: float


def fastest(model, inputs):
    """The fastest mode, and the reference features. Only the solver's steps are timed, without the first."""
    reference, _ = model.solve(inputs, method="dop853", matrix_form=True, rtol=1e-12, atol=1e-14)
    best = Mode("none", np.inf, np.inf)
    for matrix_form, method in itertools.product([True, False], ["dop853", "vern9"]):
        for rtol in TOLERANCES:
            features, seconds = model.solve(inputs, method=method, matrix_form=matrix_form, rtol=rtol, atol=rtol / 100)
            name = f"{method}{' matrix' if matrix_form else ''} {rtol:.0e}"
            mode = Mode(name, seconds[1:].mean(), np.abs(features - reference).max())
            if mode.seconds_per_input >= best.seconds_per_input:
                break  # A tighter tolerance would only be slower.
            if mode.error <= ACCURACY:
                best = mode
                break
    return best, reference
