"""Qiskit circuits as steps. Qubit k of a circuit is site k."""

import re
from collections.abc import Collection, Iterator
from typing import Any

from . import _java

Operation = dict[str, Any]


def step_of(circuit: Any, named: Collection[str]) -> list[Operation]:
    """Parameters called s, s0, f0, …, or as in `named`, keep their meaning. Others become s0, s1, … in order."""
    from qiskit.circuit import Parameter

    others = [p for p in circuit.parameters if p.name not in named and not re.fullmatch(r"s\d*|f\d+", p.name)]
    if others and any(re.fullmatch(r"s\d*", p.name) for p in circuit.parameters):
        raise _java.InputError(f"step: the circuit's parameter {others[0].name} has no value; add it to parameters")
    renamed = circuit.assign_parameters({p: Parameter(f"s{k}") for k, p in enumerate(others)})
    return list(_operations(renamed, list(range(circuit.num_qubits)), set(_java.java("bridge.Matrices").gates())))


def _angle(value: Any) -> float | str:
    if not getattr(value, "parameters", None):
        return float(value)
    return re.sub(r"\ba(sin|cos)\b", r"arc\1", str(value).replace("**", "^"))


def _operations(circuit: Any, sites: list[int], gates: set[str]) -> Iterator[Operation]:
    from qiskit.circuit.library import get_standard_gate_name_mapping
    from qiskit.quantum_info import Kraus, Operator

    standard = get_standard_gate_name_mapping()
    for instruction in circuit.data:
        operation = instruction.operation
        name = "u3" if operation.name == "u" else operation.name
        on = [sites[circuit.find_bit(qubit).index] for qubit in instruction.qubits]
        if name in ("barrier", "delay", "global_phase") or name.startswith("save_"):
            continue
        if name in ("measure", "reset"):
            yield {name: on}
        elif name in gates and isinstance(operation, standard[operation.name].base_class):
            yield {"gate": name, "on": on, "angle": [_angle(value) for value in operation.params]}
        # Qiskit's first qubit is the rightmost factor of a matrix.
        elif name == "unitary":
            yield {"unitary": Operator(operation).data, "on": on[::-1]}
        elif name in ("kraus", "quantum_channel"):
            yield {"kraus": list(Kraus(operation).data), "on": on[::-1]}
        elif getattr(operation, "definition", None) is not None:
            yield from _operations(operation.definition, on, gates)
        else:
            raise _java.InputError(f"step: a step cannot hold the circuit's {name}; use gates, resets and channels")
