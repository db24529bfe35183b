"""One reservoir, with its state."""

import weakref
from collections.abc import Mapping, Sequence
from typing import Any, Self

import jpype
import numpy as np
from numpy.typing import ArrayLike

from . import _arguments, _java, _operators
from ._arguments import Table
from ._operators import Complexes, Operator, Reals

#: The name in results of the design that a reservoir's own ``c_ops`` make.
OWN = "own"


def _close(live: Any) -> None:
    if _java.is_here():
        live.close()


class Reservoir:
    """A few qubits that an input drives and an environment damps. Each input s is held for the time ``dt`` under ::

        dρ/dt = −i[H + Σ_c s_c drives[c], ρ] + Σ_k (L_k ρ L_k† − ½{L_k†L_k, ρ}),    L_k = c_ops[k]

    and then the ``e_ops`` are read. An operator is a QuTiP ``Qobj``, a NumPy or SciPy matrix, or an expression. Site 0
    is the leftmost factor, and loss leads to ``basis(2, 0)``, so it is ``destroy(2)`` and not ``sigmam()``.

    Args:
        H: The Hamiltonian, with ħ = 1. By default, it is the paper's, with its drive.
        drives: One Hermitian operator for each input channel.
        c_ops: The jumps, used as written.
        dt: How long each input is held. By default, 0.5.
        e_ops: The Hermitian operators to read. By default, every X, Y, Z, XX, YY and ZZ.
        step: In place of ``dt``: a list of operations such as ``{"gate": "rx", "on": [0], "angle": "pi*s"}``, or a
            Qiskit circuit, whose parameters become the inputs.
        design: In place of ``c_ops``: a family such as ``"collective"``, or the keys of a ``[designs.NAME]``.
        seed: Picks any random couplings, and the shot noise.
        threads: How many threads may work. By default, one for each core.
        **settings: Further keys of an experiment file, such as ``qubits``, ``encoding``, ``virtual_nodes``,
            ``initial_state``, ``background``, ``input_range``, ``parameters`` and ``shots``.

    Example:
        >>> res = qrc.Reservoir(np.zeros((2, 2)), drives=["pi*X0"], e_ops=["Z0"])
        >>> res.run([0, 1, 0]).round(9).tolist()
        [[1.0], [-1.0], [-1.0]]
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
        seed: int | None = None,
        threads: int | None = None,
        **settings: Any,
    ) -> None:
        if c_ops is not None and design is not None:
            raise _java.InputError("design: it cannot go with c_ops; give one of the two")
        given = {"H": H, "drives": drives, "c_ops": c_ops, "dt": dt, "e_ops": e_ops, "step": step}
        self._settings = _arguments.convert(given | settings)
        jumps = self._settings.pop("jumps", None)
        self._design: tuple[str, Table] | None = None
        if isinstance(design, str):
            self._design = design, {}
        elif design is not None:
            self._design = OWN, _arguments.convert(design, self._settings.get("qubits"))
        elif jumps:
            self._design = OWN, {"jumps": jumps}
        elif H is not None or step is not None or jumps is not None:
            self._design = "none", {}
        self._seed = None if seed is None else _arguments.plain(seed, "seed")
        self._threads = threads
        self._from_qutip = _operators.is_qobj(H)
        self._open()

    def _open(self) -> None:
        settings = self._settings | ({} if self._seed is None else {"seeds": [self._seed]})
        settings |= {"designs": dict([self._design])} if self._design else {}
        with _arguments.Files() as files, _java.translating():
            file = files.reader("simulate", settings).get()
            self._live = _java.java("bridge.LiveReservoir")(file, _arguments.count(self._threads, "threads"))
        self._names = [str(name) for name in self._live.featureNames()]
        self._brief = bool(self._live.isBrief())
        weakref.finalize(self, _close, self._live).atexit = False  # type: ignore[misc]

    @property
    def _checked(self) -> Any:
        _java.require()
        return self._live

    @property
    def qubits(self) -> int:
        """The number of sites, N."""
        return int(self._checked.qubits())

    @property
    def channels(self) -> int:
        """How many numbers one input has."""
        return int(self._checked.channels())

    @property
    def feature_names(self) -> list[str]:
        """One name for each column of the features."""
        return list(self._names)

    @property
    def c_ops(self) -> list[Any]:
        """The jumps √r L, as ``Qobj`` if ``H`` was one, and else as 2^N × 2^N arrays."""
        with _java.translating():
            matrices = [_operators.unflat(values, self.qubits) for values in self._checked.jumps()]
        return [_operators.as_qobj(matrix, self.qubits) for matrix in matrices] if self._from_qutip else matrices

    def run(self, u: ArrayLike, *, progress: bool | None = None) -> Reals:
        """Takes a series of inputs, going on from the current state. If it fails or is stopped, the state is as before.

        Args:
            u: Steps, or steps × channels, within ``input_range``, which is from 0 to 1 by default.
            progress: Whether to show a bar. By default, a terminal or a notebook gets one.

        Returns:
            Steps × features. Row k holds Tr(O ρ) after input k, for each reading and then each observable O.
        """
        return self._features(self._checked.run, u, "u", progress)

    def batch(self, samples: ArrayLike, *, progress: bool | None = None) -> Reals:
        """Runs independent samples on all cores, each from the initial state. The current state is left as it is.

        Args:
            samples: Samples × steps, or samples × steps × channels.
            progress: Whether to show a bar.

        Returns:
            Samples × steps × features.
        """
        return self._features(self._checked.batch, samples, "samples", progress).reshape(
            *np.shape(samples)[:2], len(self._names)
        )

    def _features(self, method: Any, value: ArrayLike, argument: str, progress: bool | None) -> Reals:
        inputs = _operators.reals(value, argument)
        values = _java.wait(method(_operators.flat(inputs), inputs.shape), argument, progress)
        return np.array(values, dtype=np.float64).reshape(-1, len(self._names))

    def step(self, s: ArrayLike) -> Reals:
        """Takes one input, which is a number or one number for each channel, and returns its row of features."""
        inputs = [s] if type(s) is float else np.atleast_1d(_operators.reals(s, "s"))
        if not self._brief or getattr(inputs, "ndim", 1) > 1:
            return self._features(self._checked.run, [inputs], "s", False).ravel()
        try:
            return np.array(self._checked.step(inputs))
        except jpype.JException as error:
            raise _java.translated(error, "s") from None

    @property
    def state(self) -> Complexes:
        """The density matrix, of 2^N × 2^N. It can be set to a matrix or a ket, also as a ``Qobj``.

        With several copies, or with weak measurement, there is one for each. Beyond 13 qubits it is the ket.
        """
        with _java.translating():
            states = [_operators.unflat(values, self.qubits) for values in self._checked.states()]
        return states[0] if len(states) == 1 else np.array(states)

    @state.setter
    def state(self, value: Any) -> None:
        array = _operators.complexes(value, "state")
        with _java.translating("state"):
            self._checked.setStates(_operators.flat(array), array.shape)

    def reset(self) -> Self:
        """Goes back to the initial state, and returns itself. The shot noise goes on from where it is."""
        self._checked.reset()
        return self

    def __getstate__(self) -> dict[str, Any]:
        kept = {name: vars(self)[name] for name in ("_settings", "_design", "_seed", "_threads", "_from_qutip")}
        return kept | {"saved": bytes(self._checked.save())}

    def __setstate__(self, kept: dict[str, Any]) -> None:
        saved = kept.pop("saved")
        vars(self).update(kept)
        self._open()
        with _java.translating():
            self._live.load(saved)

    def __repr__(self) -> str:
        return f"<Reservoir of {self.qubits} qubits: {self.channels} in, {len(self._names)} out>"
