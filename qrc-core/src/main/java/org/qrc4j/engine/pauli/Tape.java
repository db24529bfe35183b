package org.qrc4j.engine.pauli;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.qrc4j.InputException;

/// Copies of the terms of consecutive series, for going through them backwards.
final class Tape {
    private static final long MAX_BYTES = 1L << 31;

    /// One series. Its term k is the tape's number `first` + k. With no plan, it is the state before some channels.
    record Piece(@Nullable Plan plan, int index, int order, int first) {}

    private final VectorMemory space;
    private final List<Long> slots = new ArrayList<>();
    private final List<Piece> pieces = new ArrayList<>();
    private int used;
    private boolean running = true;

    Tape(VectorMemory space) {
        this.space = space;
    }

    /// A series that fails starts again at k = 0, and so overwrites its own terms.
    void record(int k, long term) {
        if (!running) {
            return;
        }
        if (used + k == slots.size()) {
            if (slots.size() * space.layout.bytes() > MAX_BYTES) {
                throw new InputException("one input takes too many products to differentiate; shorten dt, weaken the"
                        + " loss or use fewer qubits");
            }
            slots.add(space.newVector());
        }
        space.copy(slots.get(used + k), term);
    }

    void recordState(long state) {
        record(0, state);
        close(null, 0, 0);
    }

    void close(@Nullable Plan plan, int piece, int order) {
        if (running) {
            pieces.add(new Piece(plan, piece, order, used));
            used += order + 1;
        }
    }

    long term(Piece piece, int k) {
        return slots.get(piece.first + k);
    }

    List<Piece> pieces() {
        return pieces;
    }

    /// The vectors in use.
    int size() {
        return used;
    }

    /// Forgets all, and from now on records or not.
    void restart(boolean recording) {
        running = recording;
        pieces.clear();
        used = 0;
    }
}
