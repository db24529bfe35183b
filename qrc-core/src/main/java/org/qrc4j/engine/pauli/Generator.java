package org.qrc4j.engine.pauli;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.qrc4j.engine.FaberSeries;
import org.qrc4j.model.Jump;
import org.qrc4j.model.Model;
import org.qrc4j.operator.Formula;
import org.qrc4j.operator.PauliSum;
import org.qrc4j.operator.Variables;

/// A model's generator 𝓛, compiled for the kernel: a weighted sum of parts.
final class Generator {
    /// What a part does to the spectrum.
    enum Role {
        /// It spreads the frequencies.
        COHERENT,
        /// It adds decay.
        DISSIPATIVE,
        /// It joins two terms of one jump, and can add decay or take it away.
        CROSSED
    }

    /// Terms that follow the variables in the same way.
    record Part(Role role, Formula weight, Superoperator map) {}

    final List<Part> parts;
    private final Program program;

    /// That of the identity, then those of the parts.
    private final double[] scaled;

    /// Compiles a `view` of each part: the part itself, or its transpose.
    Generator(Model model, VectorMemory space, UnaryOperator<Superoperator> view) {
        parts = parts(model);
        scaled = new double[parts.size() + 1];
        program = new Program(maps(parts).stream().map(view).toList(), space, Program.VectorListener.NONE);
    }

    static List<Superoperator> maps(List<Part> parts) {
        return Stream.concat(Stream.of(Superoperator.IDENTITY), parts.stream().map(Part::map))
                .toList();
    }

    /// The jump Σ w_k A_k at the rate r gives a part of the weight r w_k w_l for each pair of its terms.
    static List<Part> parts(Model model) {
        List<Part> parts = new ArrayList<>();
        model.hamiltonian()
                .terms()
                .forEach((weight, h) -> parts.add(new Part(Role.COHERENT, weight, Superoperator.coherent(h))));
        Map<Formula, List<Jump>> squares = new LinkedHashMap<>();
        Map<Formula, List<Superoperator>> crossed = new LinkedHashMap<>();
        for (Jump jump : model.allJumps()) {
            var terms = List.copyOf(jump.operator().terms().entrySet());
            for (int k = 0; k < terms.size(); k++) {
                Formula weight = terms.get(k).getKey();
                PauliSum own = terms.get(k).getValue();
                Formula rate = jump.rate().formula();
                Formula square = rate.times(weight).times(weight);
                if (square instanceof Formula.Literal(double constant)) {
                    squares.computeIfAbsent(Formula.Literal.ONE, _ -> new ArrayList<>())
                            .add(new Jump(own, constant));
                } else {
                    squares.computeIfAbsent(square, _ -> new ArrayList<>()).add(new Jump(own, 1));
                }
                terms.subList(0, k)
                        .forEach(other -> crossed.computeIfAbsent(
                                        rate.times(weight).times(other.getKey()), _ -> new ArrayList<>())
                                .add(Superoperator.crossed(own, other.getValue())));
            }
        }
        squares.forEach(
                (weight, jumps) -> parts.add(new Part(Role.DISSIPATIVE, weight, Superoperator.dissipative(jumps))));
        crossed.forEach((weight, maps) -> parts.add(new Part(Role.CROSSED, weight, Superoperator.sum(maps))));
        return parts;
    }

    /// The weight of each part.
    double[] weights(Variables variables) {
        double[] weights = new double[parts.size()];
        for (int k = 0; k < weights.length; k++) {
            weights[k] = parts.get(k).weight.at(variables);
        }
        return weights;
    }

    /// Makes this the argument of the polynomials of a series for exp(time · 𝓛).
    void set(double[] weights, double time, FaberSeries series) {
        set(weights, time / series.radius, series.centre / series.radius);
    }

    /// Makes this the map scale · 𝓛 + shift.
    void set(double[] weights, double scale, double shift) {
        scaled[0] = shift;
        for (int k = 0; k < weights.length; k++) {
            scaled[k + 1] = scale * weights[k];
        }
        program.weigh(scaled);
    }

    /// target ← keep · target + this map of source.
    void apply(long source, long target, double keep) {
        program.apply(source, target, keep);
    }

    /// Whether the mixed state is steady under every input.
    boolean isUnital() {
        return program.keepsIdentity(1);
    }

    /// The multiply-adds of one application.
    long multiplyAdds() {
        return program.multiplyAdds();
    }
}
