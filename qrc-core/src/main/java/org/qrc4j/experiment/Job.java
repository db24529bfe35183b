package org.qrc4j.experiment;

import java.io.Serializable;
import org.qrc4j.machine.Machine;

/// A piece of work that depends on no other, and gives the same result wherever and whenever it runs.
///
/// @param key names the job within its batch, the same in every run; a journal adds a digest of the work
/// @param type that of its result: a number, or a record of numbers, text, lists and maps, which a journal can keep
/// @param seconds its rough duration on one core, so that long jobs can start first
/// @param bytes the memory that it needs
/// @param steps about how many inputs it simulates, to show its progress by
/// @param parts how many threads it keeps fully busy, given that many
public record Job<R extends Serializable>(
        String key, Class<R> type, double seconds, double bytes, double steps, int parts, Work<R> work)
        implements Serializable {
    /// One of a single part.
    public Job(String key, Class<R> type, double seconds, double bytes, double steps, Work<R> work) {
        this(key, type, seconds, bytes, steps, 1, work);
    }

    /// What a job computes, from nothing but what it has captured.
    @FunctionalInterface
    public interface Work<R> extends Serializable {
        /// Computes the result.
        ///
        /// @param threads how many the job may use
        R run(int threads);
    }

    /// A job that drives a machine like `machine` over so many `inputs`, with room for the runs and the saved states of
    /// a probe.
    public static <R extends Serializable> Job<R> of(
            String key, Class<R> type, Machine machine, double inputs, Work<R> work) {
        return new Job<>(key, type, inputs * machine.seconds(), bytes(machine), inputs, work);
    }

    /// The memory of a few runs of `machine`, and of their states.
    public static double bytes(Machine machine) {
        return machine.bytes() + 6.0 * Double.BYTES * (double) machine.stateSize();
    }

    /// The same job with this much more memory.
    public Job<R> needing(double more) {
        return new Job<>(key, type, seconds, bytes + more, steps, parts, work);
    }

    /// The same job, which takes `factor` times as long.
    public Job<R> slower(double factor) {
        return new Job<>(key, type, factor * seconds, bytes, steps, parts, work);
    }

    /// The same job, whose work falls into so many parts that can run side by side.
    public Job<R> inParts(int count) {
        return new Job<>(key, type, seconds, bytes, steps, count, work);
    }
}
