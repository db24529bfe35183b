package org.qrc4j;

/// A mistake in what the user gave us. The message names the place, the cause and, where it can, the fix.
public final class InputException extends IllegalArgumentException {
    public InputException(String message) {
        super(message);
    }

    /// The same mistake, with the place where it was made put in front.
    public InputException at(String place) {
        return new InputException(place + ": " + getMessage());
    }
}
