package org.qrc4j.machine;

import java.nio.DoubleBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.qrc4j.Require;
import org.qrc4j.algebra.Vectors;
import org.qrc4j.engine.Accuracy;
import org.qrc4j.random.Rng;

/// Machines on the same inputs, with their feature rows joined in order. One with fewer channels takes the first ones.
public record SideBySide(List<Machine> parts) implements Machine {
    public SideBySide {
        parts = List.copyOf(parts);
        Require.that(
                !parts.isEmpty() && parts.stream().skip(1).allMatch(part -> part.fedBack() == 0),
                "machines side by side",
                "at least one, with feedback in the first alone",
                "not");
    }

    @Override
    public int channels() {
        return parts.stream().mapToInt(Machine::channels).max().orElseThrow();
    }

    @Override
    public int features() {
        return parts.stream().mapToInt(Machine::features).sum();
    }

    @Override
    public List<String> featureNames() {
        return parts.stream().flatMap(part -> part.featureNames().stream()).toList();
    }

    @Override
    public int fedBack() {
        return parts.getFirst().fedBack();
    }

    @Override
    public long stateSize() {
        return parts.stream().mapToLong(Machine::stateSize).sum();
    }

    @Override
    public double seconds() {
        return parts.stream().mapToDouble(Machine::seconds).sum();
    }

    @Override
    public double bytes() {
        return parts.stream().mapToDouble(Machine::bytes).sum();
    }

    @Override
    public Machine withoutShots() {
        return new SideBySide(parts.stream().map(Machine::withoutShots).toList());
    }

    @Override
    public Instance start(Accuracy accuracy, int threads) {
        var joined = new Joined(
                new ArrayList<>(), parts.stream().map(Machine::channels).toList());
        try {
            parts.forEach(part -> joined.instances.add(part.start(accuracy, threads)));
            return joined;
        } catch (RuntimeException | Error e) {
            joined.close();
            throw e;
        }
    }

    private record Joined(List<Instance> instances, List<Integer> channels) implements Instance {
        @Override
        public double[] step(double[] input, double[] previous, Rng noise) {
            List<double[]> rows = new ArrayList<>();
            instances.forEach(instance ->
                    rows.add(instance.step(Arrays.copyOf(input, channels.get(rows.size())), previous, noise)));
            return Vectors.joined(rows);
        }

        @Override
        public void restart() {
            instances.forEach(Instance::restart);
        }

        @Override
        public double[] save() {
            return Vectors.joined(instances.stream().map(Instance::save).toList());
        }

        @Override
        public void restore(DoubleBuffer saved) {
            instances.forEach(instance -> instance.restore(saved));
        }

        @Override
        public Instance distant(int which, Supplier<Rng> stream) {
            return new Joined(
                    instances.stream()
                            .map(instance -> instance.distant(which, stream))
                            .toList(),
                    channels);
        }

        @Override
        public void close() {
            instances.forEach(Instance::close);
        }
    }
}
