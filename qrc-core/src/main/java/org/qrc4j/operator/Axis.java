package org.qrc4j.operator;

import org.qrc4j.Require;

/// A one-qubit Pauli operator.
public enum Axis {
    X(1),
    Y(3),
    Z(2);

    /// The x bit, plus twice the z bit.
    final int digit;

    Axis(int digit) {
        this.digit = digit;
    }

    /// This operator on each of the `sites`.
    public Pauli on(int... sites) {
        long code = 0;
        for (int site : sites) {
            Require.between("a site", site, 0, Pauli.MAX_SITES - 1);
            code |= (long) digit << (2 * site);
        }
        return new Pauli(code);
    }
}
