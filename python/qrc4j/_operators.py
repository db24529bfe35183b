"""Operators and arrays on their way to Java and back."""

import sys
from typing import Any, TypeAlias

import jpype
import numpy as np
from numpy.typing import NDArray

from . import _java

#: A QuTiP ``Qobj``, a NumPy or SciPy matrix, or an expression such as ``"0.5*X0*X1 + Z0"``.
Operator: TypeAlias = Any
Reals: TypeAlias = NDArray[np.float64]
Complexes: TypeAlias = NDArray[np.complex128]


def is_a(value: object, module: str, name: str) -> bool:
    """A package that nobody has imported has no instances, so this imports none."""
    return module in sys.modules and isinstance(value, getattr(sys.modules[module], name))


def is_qobj(value: object) -> bool:
    return is_a(value, "qutip", "Qobj")


def _is_sparse(value: object) -> bool:
    return "scipy.sparse" in sys.modules and bool(sys.modules["scipy.sparse"].issparse(value))


def is_operator(value: object) -> bool:
    """As against a list of operators."""
    return isinstance(value, str) or is_qobj(value) or getattr(value, "ndim", 0) == 2


def _numbers(value: Any, argument: str, kinds: str) -> NDArray[Any]:
    try:
        array = np.asarray(value.full() if is_qobj(value) else value.toarray() if _is_sparse(value) else value)
    except ValueError:
        raise _java.InputError(f"{argument}: its rows must all have the same length") from None
    if array.dtype.kind not in kinds:
        what = "numbers" if "c" in kinds else "real numbers"
        found = f"holds {array.dtype}" if array.ndim else f"is a {type(value).__name__}"
        raise _java.InputTypeError(f"{argument}: it must be an array of {what}, but {found}")
    if np.ma.is_masked(value):
        raise _java.InputError(f"{argument}: it has masked entries; fill them in or leave them out")
    return array


def reals(value: Any, argument: str) -> Reals:
    return np.asarray(_numbers(value, argument, "biuf"), dtype=np.float64, order="C")


def complexes(value: Any, argument: str) -> Complexes:
    return np.asarray(_numbers(value, argument, "biufc"), dtype=np.complex128, order="C")


def flat(array: NDArray[Any]) -> Any:
    """As Java's doubles, with two for each complex number."""
    return jpype.JDouble[:](array.reshape(-1).view(np.float64))


def unflat(values: Any, qubits: int) -> Complexes:
    """A ket or a matrix."""
    array = np.array(values).view(np.complex128)
    return array if len(array) == 2**qubits else array.reshape(2**qubits, -1)


def qubits_of(operator: Operator, argument: str) -> int | None:
    """None for an expression, which does not tell."""
    if isinstance(operator, str):
        return None
    shape = operator.shape if is_qobj(operator) or _is_sparse(operator) else complexes(operator, argument).shape
    with _java.translating(argument):
        return int(_java.java("bridge.Matrices").qubits(shape[0] if shape else 0))


def expression(operator: Operator, argument: str, qubits: int, *, hermitian: bool) -> str:
    """A sparse matrix stays sparse."""
    if isinstance(operator, str):
        return operator
    if is_qobj(operator):
        if operator.dims[0] not in ([2] * qubits, [operator.shape[0]]) and operator.shape[0] == 2**qubits:
            raise _java.InputError(f"{argument}: it must act on qubits, but has the dims {operator.dims}")
        operator = operator.to("csr").data_as("csr_matrix")
    if _is_sparse(operator):
        entries = operator.tocoo()
        shape, rows, columns, values = entries.shape, entries.row, entries.col, complexes(entries.data, argument)
    else:
        dense = complexes(operator, argument)
        shape, matrix = dense.shape, dense if dense.ndim == 2 else dense.reshape(1, -1)
        rows, columns = np.nonzero(matrix)
        values = matrix[rows, columns]
    places = [np.asarray(each, dtype=np.int32) for each in (rows, columns)]
    with _java.translating(argument):
        return str(_java.java("bridge.Matrices").expression(qubits, shape, *places, flat(values), hermitian))


def as_qobj(matrix: Complexes, qubits: int) -> Any:
    import qutip

    return qutip.Qobj(matrix, dims=[[2] * qubits] * 2).to("csr")
