"""Quantum reservoir computing. A time series drives a few qubits, and a linear readout recalls or predicts it.

    >>> import qrc4j as qrc
    >>> res = qrc.Reservoir("X0*X1 + Z0", drives=["X0"], c_ops=["Sm0 + Sm1"], qubits=2)
    >>> res.run([0.1, 0.7, 0.4]).shape
    (3, 9)

Every computation, check and default is in a Java library, which starts in this process when it is first needed.
"""

from ._arguments import Task
from ._java import InputError
from ._reservoir import Reservoir
from ._result import Result, load
from ._studies import compare, design, forecast, inspect, sweep

__all__ = ["InputError", "Reservoir", "Result", "Task", "compare", "design", "forecast", "inspect", "load", "sweep"]
