"""Turns arguments into the tables of an experiment file, which Java then reads and checks."""

import hashlib
import numbers
import os
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _circuits, _java, _operators
from ._operators import Operator

Table = dict[str, Any]
#: What an argument is called here, by its key in a file.
NAMES = {"hamiltonian": "H", "jumps": "c_ops", "observables": "e_ops"}
KEYS = {name: key for key, name in NAMES.items()}
#: The keys that hold operators, and whether those are Hermitian.
OPERATORS = {"hamiltonian": True, "drives": True, "observables": True}
OPERATORS |= {"jumps": False, "background": False, "operators": False}


class Task:
    """Your own data, on which to score reservoirs. Rows are split 60 : 20 : 20 into training, validation and test.

    Args:
        inputs: One stream, as steps or steps × channels, or independent samples, as samples × steps × channels.
        targets: A value, a row or a class for each step of a stream, or for each sample.
        name: The name of its metric in results.
        kind: ``"regression"``, which is scored by NMSE, or ``"classification"``, which is scored by accuracy.
        **settings: Further keys of ``[tasks.NAME]``: ``horizon``, ``window``, ``states``, ``read`` and ``scale``.

    Example:
        >>> u = np.linspace(0, 50, 500) % 1
        >>> task = qrc.Task(u, np.roll(u, 1) * u, name="product")
    """

    def __init__(
        self,
        inputs: ArrayLike | None,
        targets: ArrayLike | None = None,
        *,
        name: str = "task",
        kind: Literal["regression", "classification"] | None = None,
        **settings: Any,
    ) -> None:
        self.name = name
        self.table = plain({"kind": kind, **settings, "states": None}, name)
        if inputs is not None:
            self.table["inputs"] = _operators.reals(inputs, "inputs").copy()
        if targets is not None:
            words = np.asarray(targets).dtype.kind in "OSU" and kind == "classification"
            self.table["targets"] = np.asarray(targets, str) if words else _operators.reals(targets, "targets").copy()
        if settings.get("states") is not None:
            states = np.array([_operators.complexes(state, "states") for state in settings["states"]])
            self.table["states"] = states[:, :, 0] if states.shape[2:] == (1,) else states


def plain(value: Any, argument: str) -> Any:
    """As numbers, text, lists and maps. None leaves a key out."""
    if isinstance(value, Mapping):
        return {str(key): plain(item, str(key)) for key, item in value.items() if item is not None}
    if isinstance(value, bool | np.bool_):
        return bool(value)
    if isinstance(value, str | os.PathLike):
        return str(value)
    if isinstance(value, numbers.Integral):
        return int(value) if abs(int(value)) < 2**63 else float(value)
    if isinstance(value, numbers.Complex):
        number = complex(value)
        return f"{number.real!r} + {number.imag!r}j" if number.imag else number.real
    if isinstance(value, np.ndarray):
        return plain(value.tolist(), argument)
    if isinstance(value, Sequence) or _operators.is_a(value, "pandas", "Series"):
        return [plain(item, argument) for item in value]
    raise _java.InputTypeError(f"{argument}: it must be a number, text or a list, but is a {type(value).__name__}")


def count(value: int | None, argument: str) -> int:
    """0 stands for the default."""
    if value is not None and not (isinstance(value, numbers.Integral) and 0 < value < 2**31):
        raise _java.InputError(f"{argument}: it must be a whole number above 0, but is {value!r}")
    return int(value or 0)


def _listed(key: str, value: Any) -> list[tuple[str, Operator]]:
    """Each operator under its name in a message."""
    name = NAMES.get(key, key)
    if key == "hamiltonian" or _operators.is_operator(value):
        return [(name, value)]
    if not isinstance(value, Sequence | np.ndarray):
        raise _java.InputTypeError(f"{name}: it must be a list of operators, but is a {type(value).__name__}")
    return [(f"{name}[{k}]", operator) for k, operator in enumerate(value)]


def convert(settings: Mapping[str, Any], qubits: int | None = None) -> Table:
    """Settings under their keys in a file, with operators as expressions. Matrices and circuits tell the qubits."""
    given = {KEYS.get(name, name): value for name, value in settings.items() if value is not None}
    operators = {key: _listed(key, given.pop(key)) for key in OPERATORS if key in given}
    step, start = given.pop("step", None), given.get("initial_state", "")
    table: Table = plain(given if isinstance(start, str) else given | {"initial_state": None}, "")
    if not isinstance(start, str):
        table["initial_state"] = _operators.complexes(start, "initial_state").copy()
    sizes = [_operators.qubits_of(operator, name) for each in operators.values() for name, operator in each]
    if _operators.is_a(step, "qiskit", "QuantumCircuit"):
        sizes.append(step.num_qubits)
        step = _circuits.step_of(step, table.get("parameters", {}))
    size = next(filter(None, sizes), None)
    if qubits is None and size:
        table.setdefault("qubits", size)
    size = table["qubits"] if isinstance(table.get("qubits"), int) else qubits or size or 1
    for key, each in operators.items():
        texts = [_operators.expression(operator, name, size, hermitian=OPERATORS[key]) for name, operator in each]
        table[key] = texts[0] if key == "hamiltonian" else texts
    if step is not None:
        table["step"] = plain(_with_arrays(step), "step")
    return table


def _with_arrays(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {key: _with_arrays(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_with_arrays(item) for item in value]
    return value.full() if _operators.is_qobj(value) else value


class Files:
    """The arrays among some settings, as the files that Java reads. Their names follow from their contents."""

    def __init__(self) -> None:
        self.paths: dict[str, Path] = {}
        self._folder: tempfile.TemporaryDirectory[str] | None = None

    def path(self, name: str) -> Path:
        self._folder = self._folder or tempfile.TemporaryDirectory(prefix="qrc-")
        return Path(self._folder.name, name)

    def __enter__(self) -> "Files":
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        if self._folder is not None:
            if isinstance(error, _java.InputError):
                error.args = (str(error).replace(self._folder.name + os.sep, ""),)
            self._folder.cleanup()

    def _store(self, key: str, array: NDArray[Any]) -> str:
        digest = hashlib.sha256(repr(array.shape).encode() + array.tobytes()).hexdigest()
        name = f"{key}-{digest[:16]}.{'csv' if array.dtype.kind == 'U' else 'npy'}"
        self.paths[name] = self.path(name)
        if array.dtype.kind == "U":
            import pandas as pd

            pd.DataFrame({"class": array}).to_csv(self.paths[name], index=False)
        else:
            np.save(self.paths[name], array)
        return name

    def named(self, value: Any, key: str = "") -> Any:
        """With the name of a file in place of each array."""
        if isinstance(value, Mapping):
            return {inner: self.named(item, inner) for inner, item in value.items()}
        if isinstance(value, list):
            return [self.named(item, key) for item in value]
        return self._store(key, value) if isinstance(value, np.ndarray) else value

    def reader(
        self,
        purpose: str,
        settings: Table,
        file: Path | None = None,
        axes: Mapping[str, list[Any]] | None = None,
        cases: Sequence[Table] = (),
    ) -> Any:
        """What gives Java's ExperimentFile. A key that the command has as an option overrides a file as that does."""
        settings, named_cases = self.named(settings), self.named(list(cases))
        options = {key: settings.pop(key) for key in ("reservoirs", "seed", "seeds") if key in settings}
        options |= {key: settings.pop(f"chosen {key}") for key in ("designs", "tasks") if f"chosen {key}" in settings}
        parts = (settings, self.paths, NAMES, axes or {}, named_cases)
        arguments = _java.java("io.codec.Arguments")(*map(_java.to_java, parts))
        kind = _java.java("io.codec.Purpose").valueOf(purpose.upper())
        return _java.java("bridge.Workflows").reader(_java.to_java(file), _java.to_java(options), arguments, kind)
