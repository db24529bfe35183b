package org.qrc4j.operator;

import java.util.StringJoiner;
import org.qrc4j.Internal;

/// A Pauli string. Site i is base-4 digit i of the code: 0 for I, 1 for X, 2 for Z and 3 for Y.
/// Up to a phase, the product of two strings is then the xor of their codes.
///
/// @param code two bits per site, as above
public record Pauli(long code) implements Comparable<Pauli>, Observable {
    /// The string with no factor.
    public static final Pauli IDENTITY = new Pauli(0);
    /// The most sites that a string can span.
    public static final int MAX_SITES = 20;

    static final long X_CODE = 0x5555555555555555L;
    /// The x bit of every site of an index.
    @Internal
    public static final int X_BITS = 0x15555555;

    /// The power of i in the product of the strings with codes `a` and `b`.
    @Internal
    public static int phase(long a, long b) {
        return (ys(a) + ys(b) - ys(a ^ b) + 2 * Long.bitCount((a >> 1) & b & X_CODE)) & 3;
    }

    /// The number of sites that hold Y.
    @Internal
    public static int ys(long code) {
        return Long.bitCount(code & (code >> 1) & X_CODE);
    }

    /// The index with x and z bits exchanged. Strings a and b commute if `dual(a) & b` has an even bit count.
    @Internal
    public static int dual(int index) {
        return ((index & X_BITS) << 1) | ((index >> 1) & X_BITS);
    }

    /// Both index bits of every site in the bit set `sites`.
    @Internal
    public static int digits(int sites) {
        return 3 * Integer.expand(sites, X_BITS);
    }

    /// The code as the place of this string among a state's 4^N components. Only a string of up to 15 sites has one.
    public int index() {
        return Math.toIntExact(code);
    }

    /// The sites that are not I, as a bit set.
    public int support() {
        return (int) Long.compress(code | (code >> 1), X_CODE);
    }

    /// The sites that hold X or Y, as a bit set.
    @Internal
    public int flipped() {
        return (int) Long.compress(code, X_CODE);
    }

    /// The sites that hold Z or Y, as a bit set.
    @Internal
    public int signed() {
        return (int) Long.compress(code >> 1, X_CODE);
    }

    /// Its factors on the sites in this bit set.
    @Internal
    public Pauli within(int sites) {
        return new Pauli(code & (3 * Long.expand(sites, X_CODE)));
    }

    /// The number of sites that are not I.
    public int weight() {
        return Integer.bitCount(support());
    }

    /// The fewest qubits that hold this string.
    public int qubits() {
        return 32 - Integer.numberOfLeadingZeros(support());
    }

    @Override
    public PauliSum operator() {
        return PauliSum.of(this);
    }

    @Override
    public int compareTo(Pauli other) {
        return Long.compare(code, other.code);
    }

    /// As in an expression, such as `X0*Z2`; the identity is `1`.
    @Override
    public String toString() {
        var text = new StringJoiner("*").setEmptyValue("1");
        for (int site = 0; site < qubits(); site++) {
            int digit = (int) (code >> (2 * site)) & 3;
            if (digit != 0) {
                text.add("IXZY".charAt(digit) + Integer.toString(site));
            }
        }
        return text.toString();
    }
}
