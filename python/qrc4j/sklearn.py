"""A reservoir as a scikit-learn transformer."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from . import _java
from ._operators import Operator, Reals
from ._reservoir import Reservoir

__all__ = ["ReservoirTransformer"]


class ReservoirTransformer(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Turns rows into the features of a reservoir. Fitting builds the reservoir, and learns nothing from the rows.

    Args:
        rows: With ``"samples"``, each row is run from the initial state. It holds its inputs step by step, and gives
            the features of all its steps, joined. With ``"stream"``, each row is one step and gives that step's
            features, and each call starts from the initial state.
        settings: Further arguments of `qrc4j.Reservoir`. All others here are arguments of it too.

    Example:
        >>> from qrc4j.sklearn import ReservoirTransformer
        >>> ReservoirTransformer(qubits=2).fit_transform(np.full((7, 4), 0.5)).shape
        (7, 36)
    """

    def __init__(
        self,
        H: Operator | None = None,
        drives: Sequence[Operator] | None = None,
        c_ops: Sequence[Operator] | None = None,
        dt: float | None = None,
        e_ops: Sequence[Operator] | None = None,
        *,
        step: Any = None,
        design: str | Mapping[str, Any] | None = None,
        qubits: int | None = None,
        virtual_nodes: int | None = None,
        shots: int | None = None,
        parameters: Mapping[str, float | str] | None = None,
        seed: int | None = None,
        rows: Literal["samples", "stream"] = "samples",
        settings: Mapping[str, Any] | None = None,
    ) -> None:
        self.H = H
        self.drives = drives
        self.c_ops = c_ops
        self.dt = dt
        self.e_ops = e_ops
        self.step = step
        self.design = design
        self.qubits = qubits
        self.virtual_nodes = virtual_nodes
        self.shots = shots
        self.parameters = parameters
        self.seed = seed
        self.rows = rows
        self.settings = settings

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        """Builds ``reservoir_``. `X` is rows × (steps · channels), or rows × channels for a stream."""
        validate_data(self, X)
        arguments = self.get_params(deep=False)
        if arguments.pop("rows") not in ("samples", "stream"):
            raise _java.InputError(f"rows: it must be 'samples' or 'stream', but is {self.rows!r}")
        settings = arguments.pop("settings") or {}
        self.reservoir_ = Reservoir(**arguments | settings)
        channels = self.reservoir_.channels
        if self.n_features_in_ % channels or (self.rows == "stream" and self.n_features_in_ != channels):
            raise _java.InputError(f"X: its {self.n_features_in_} columns do not fit {channels} input channels")
        return self

    def transform(self, X: ArrayLike) -> Reals:
        """Returns rows × features."""
        check_is_fitted(self)
        inputs = validate_data(self, X, reset=False)
        if self.rows == "stream":
            return self.reservoir_.reset().run(inputs, progress=False)
        samples = inputs.reshape(len(inputs), -1, self.reservoir_.channels)
        return self.reservoir_.batch(samples, progress=False).reshape(len(inputs), -1)

    def get_feature_names_out(self, input_features: object = None) -> NDArray[np.object_]:
        """In a sample, ``/1``, ``/2``, … give the step."""
        check_is_fitted(self)
        names, steps = self.reservoir_.feature_names, self.n_features_in_ // self.reservoir_.channels
        ends = [""] if self.rows == "stream" else [f"/{k + 1}" for k in range(steps)]
        return np.array([name + end for end in ends for name in names], dtype=object)
