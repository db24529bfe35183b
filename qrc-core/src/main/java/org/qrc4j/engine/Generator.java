package org.qrc4j.engine;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.qrc4j.model.Jump;
import org.qrc4j.model.Model;
import org.qrc4j.model.Rate;

/// A model's generator 𝓛_s, compiled for the kernel: a weighted sum of parts, applied pass by pass.
final class Generator {
    private static final int SHIFT = 0;
    private static final int HAMILTONIAN = 1;
    private static final int STEADY_JUMPS = 2;
    private static final int FIRST_DRIVE = 3;

    private final Space space;
    private final int drives;
    /// The rate of each further part; jumps that follow the input in the same way share one.
    private final List<Rate> modulated;

    private final Program program;
    private final double[] weights;

    private final double[] scratch = new double[Kernel.LANES];

    /// Compiles a `view` of each part: the part itself, or its transpose.
    Generator(Model model, Space space, UnaryOperator<Part> view) {
        this.space = space;
        drives = model.drives().size();
        modulated = modulated(model);
        List<Part> parts = parts(model);
        weights = new double[parts.size()];
        program = new Program(parts.stream().map(view).toList(), space, Program.Listener.NONE);
    }

    private static List<Rate> modulated(Model model) {
        return model.jumps().stream()
                .map(Jump::rate)
                .filter(rate -> !(rate instanceof Rate.Constant))
                .distinct()
                .toList();
    }

    /// In the order of their weights.
    static List<Part> parts(Model model) {
        Map<Boolean, List<Jump>> steady =
                model.jumps().stream().collect(Collectors.partitioningBy(jump -> jump.rate() instanceof Rate.Constant));
        List<Part> parts = new ArrayList<>(List.of(
                Part.IDENTITY,
                Part.coherent(model.hamiltonian()),
                Part.dissipative(steady.getOrDefault(true, List.of()))));
        model.drives().forEach(drive -> parts.add(Part.coherent(drive)));
        Map<Rate, List<Jump>> byRate = new LinkedHashMap<>();
        steady.getOrDefault(false, List.of())
                .forEach(jump -> byRate.computeIfAbsent(jump.rate(), _ -> new ArrayList<>())
                        .add(new Jump(jump.operator(), 1)));
        byRate.values().forEach(jumps -> parts.add(Part.dissipative(jumps)));
        return parts;
    }

    /// Makes this the argument of the series' polynomials.
    void set(double[] input, Series series) {
        set(input, series.centre, 1 / series.radius);
    }

    /// Makes this the map (𝓛_s + shift) · scale.
    void set(double[] input, double shift, double scale) {
        set(input, scale, rate -> scale * rate.at(input), scale, scale * shift);
    }

    /// Makes this the map −i[H(s), ·] · scale.
    void setCoherent(double[] input, double scale) {
        set(input, scale, _ -> 0, 0, 0);
    }

    /// Makes this the dissipator times `scale`, with each rate at the largest value that an input can give it.
    void setDissipative(double scale) {
        set(new double[drives], 0, rate -> scale * rate.largest(), scale, 0);
    }

    private void set(double[] input, double coherent, ToDoubleFunction<Rate> rates, double steady, double shift) {
        weights[SHIFT] = shift;
        weights[HAMILTONIAN] = coherent;
        weights[STEADY_JUMPS] = steady;
        for (int c = 0; c < drives; c++) {
            weights[FIRST_DRIVE + c] = coherent * input[c];
        }
        for (int k = 0; k < modulated.size(); k++) {
            weights[FIRST_DRIVE + drives + k] = rates.applyAsDouble(modulated.get(k));
        }
        program.table.weigh(weights, scratch);
    }

    /// target ← keep · target + this map of source.
    void apply(long source, long target, double keep) {
        long table = program.table.address();
        for (int p = 0; p < program.passes.size(); p++) {
            Pass pass = program.passes.get(p);
            double kept = p == 0 ? keep : 1;
            if (pass.units() == 1) {
                // A small state, for which even a lambda would show.
                pass.apply(0, table, source, target, kept);
            } else {
                space.team.forEach(pass.units(), unit -> pass.apply(unit, table, source, target, kept));
            }
        }
    }

    /// Whether the mixed state is steady under every input.
    boolean isUnital() {
        return program.keepsIdentity(SHIFT + 1);
    }

    /// The multiply-adds of one application.
    long multiplyAdds() {
        return program.passes.stream().mapToLong(Pass::multiplyAdds).sum();
    }
}
