package org.qrc4j;

import java.util.Objects;

/// A mistake in what the user gave us. The message names the place, the cause and, where it can, the fix.
public final class InputException extends IllegalArgumentException {
    private final boolean placed;

    /// With a `message` that gives the cause and, where it can, the fix.
    public InputException(String message) {
        this(message, false);
    }

    private InputException(String message, boolean placed) {
        super(message);
        this.placed = placed;
    }

    /// The same mistake, with the place where it was made put in front.
    public InputException at(String place) {
        return new InputException(place + ": " + getMessage(), true);
    }

    @Internal
    public boolean isPlaced() {
        return placed;
    }

    @Override
    public String getMessage() {
        return Objects.requireNonNull(super.getMessage());
    }
}
