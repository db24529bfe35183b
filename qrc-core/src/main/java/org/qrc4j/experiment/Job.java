package org.qrc4j.experiment;

import java.io.Serializable;
import java.util.List;
import org.qrc4j.model.Model;

/// A piece of work that depends on no other, and gives the same scores wherever and whenever it runs.
///
/// @param key names the job within its batch, the same in every run; a journal adds a digest of the work
/// @param cost its rough duration in any unit, so that long jobs can start first
/// @param bytes the memory that it needs
/// @param steps about how many inputs it simulates, to show its progress by
public record Job(String key, double cost, double bytes, double steps, Work work) implements Serializable {
    /// What a job computes, from nothing but what it has captured.
    @FunctionalInterface
    public interface Work extends Serializable {
        /// Computes the scores.
        ///
        /// @param threads how many the job may use
        List<Score> run(int threads);
    }

    /// A job that takes about as long as `inputs` steps at this many qubits.
    public static Job of(String key, int qubits, double inputs, Work work) {
        return new Job(key, inputs * qubits * Math.pow(4, qubits), stateBytes(qubits), inputs, work);
    }

    /// The memory of a few trajectories and of their states.
    public static double stateBytes(int qubits) {
        return 2 * Model.bytes(qubits);
    }

    /// The same job, which simulates this many inputs.
    public Job taking(double inputs) {
        return new Job(key, cost, bytes, inputs, work);
    }

    /// The same job with this much more memory.
    public Job needing(double more) {
        return new Job(key, cost, bytes + more, steps, work);
    }
}
