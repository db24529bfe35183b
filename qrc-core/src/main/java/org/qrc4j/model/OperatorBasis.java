package org.qrc4j.model;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.qrc4j.operator.PauliSum;

/// The lists of one-qubit operators that have a name. Each has its first operator on every site, then its second, …
public enum OperatorBasis {
    LOWERING("Sm"),
    RAISING("Sp"),
    ONE_BODY("Sm Sp Z"),
    PAULI("X Y Z");

    private final String operators;

    OperatorBasis(String operators) {
        this.operators = operators;
    }

    public List<PauliSum> on(int qubits) {
        return Stream.of(operators.split(" "))
                .flatMap(name -> IntStream.range(0, qubits).mapToObj(site -> PauliSum.parse(name + site)))
                .toList();
    }
}
