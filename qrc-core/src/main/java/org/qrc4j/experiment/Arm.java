package org.qrc4j.experiment;

import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.qrc4j.InputException;
import org.qrc4j.machine.Machine;
import org.qrc4j.task.Task;

/// One design under one set-up.
record Arm(String condition, Setup setup, String design) implements Serializable {
    boolean appliesTo(long seed) {
        return setup.design(design, seed).isPresent();
    }

    Optional<Long> firstSeed(List<Long> seeds) {
        return seeds.stream().filter(this::appliesTo).findFirst();
    }

    Machine machine(long seed) {
        return setup.machine(setup.requireDesign(design, seed), seed);
    }

    Machine machine(long seed, Task task) {
        return setup.machine(setup.requireDesign(design, seed), seed, task);
    }

    /// Names this arm, and `more`, in any mistake that `action` finds.
    <T> T at(String more, Supplier<T> action) {
        try {
            return action.get();
        } catch (InputException e) {
            throw e.at("design \"" + design + "\"" + (condition.isEmpty() ? "" : " at " + condition) + more);
        }
    }
}
