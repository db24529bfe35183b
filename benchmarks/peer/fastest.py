"""Finds QuTiP's fastest mode that is right to 1e-9."""

import itertools
from dataclasses import dataclass

import numpy as np

from models import REFERENCE, qutip

ACCURACY = 1e-9
TOLERANCES = [1e-6, 1e-7, 3e-8, 1e-8, 3e-9, 1e-9, 1e-10]
WASHOUT = 10
# Of a run's 1200 inputs, about so many pass before dephasing has left nothing for a solver to follow.
FADING_SHARE = 50 / 1200


@dataclass(frozen=True)
class Mode:
    name: str
    seconds_per_input: float
    error: float


def fastest(model, inputs, fades):
    """Only the solver's steps are timed, and from a washed-out state, where they are cheapest."""
    washout = np.random.default_rng(0).random((WASHOUT, 1))
    start = model.solve(washout, method="dop853", matrix_form=True, rtol=1e-4, atol=1e-6).state
    start = (start + start.dag()) / (2 * start.tr().real)
    reference = model.solve(inputs, start, **REFERENCE).features
    mixed = qutip.qeye([2] * model.qubits) / 2**model.qubits

    best = Mode("none", np.inf, np.inf)
    for matrix_form, method in itertools.product([True, False], ["dop853", "vern9"]):
        for rtol in TOLERANCES:
            options = {"method": method, "matrix_form": matrix_form, "rtol": rtol, "atol": rtol / 100}
            solution = model.solve(inputs, start, **options)
            # The first step also chooses a step size, and the median ignores a busy moment of the machine.
            seconds = np.median(solution.seconds[1:])
            if fades:
                faded = np.median(model.solve(inputs, mixed, **options).seconds[1:])
                seconds = FADING_SHARE * seconds + (1 - FADING_SHARE) * faded
            if seconds >= best.seconds_per_input:
                break  # A tighter tolerance would only be slower.
            error = np.abs(solution.features - reference).max()
            if error <= ACCURACY:
                best = Mode(f"{method}{' matrix' if matrix_form else ''} {rtol:.0e}", seconds, error)
                break
    return best
