package org.qrc4j.model;

import java.io.Serializable;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.qrc4j.Internal;
import org.qrc4j.Names;
import org.qrc4j.Require;
import org.qrc4j.step.Evolve;

/// A named environment, with the settings of the reservoir that it replaces. Null leaves a setting alone.
///
/// @param name how results call it
/// @param environment the recipe for its jumps
/// @param h the field and drive of a preset Hamiltonian
/// @param dt how long each input is held
/// @param encoding how an input enters
/// @param seed the only reservoir that this design applies to
/// @param baseline the classical machine that stands in for the reservoir, if any
/// @param reservoir takes the place of the whole reservoir, with which it shares the qubits and the input range
/// @param parameters values for the named numbers of the reservoir and the jumps
public record Design(
        String name,
        Environment environment,
        @Nullable Double h,
        @Nullable Double dt,
        @Nullable Encoding encoding,
        @Nullable Long seed,
        @Nullable Baseline baseline,
        @Nullable Reservoir reservoir,
        Map<String, Double> parameters)
        implements Serializable {
    /// The same drive, with no jumps.
    public static final Design NONE = of("none", Environment.NONE);

    /// Fujii and Nakajima's reservoir: reset encoding, with no jumps.
    public static final Design FN = of("fn", Environment.NONE).withEncoding(Encoding.RESET);

    public Design {
        // In a fixed order, since they are part of the key of a job.
        parameters = Collections.unmodifiableMap(new TreeMap<>(parameters));
        Require.that(
                !name.isBlank() && name.length() <= 200, "a design's name", "1 to 200 characters long", name.length());
        Require.that(
                name.chars().noneMatch(Character::isISOControl),
                "a design's name",
                "free of control characters",
                "not");
        if (dt != null) {
            Evolve.requireTime("dt", dt);
        }
    }

    /// With the jumps of `environment`, and all else from the reservoir.
    public static Design of(String name, Environment environment) {
        return new Design(name, environment, null, null, null, null, null, null, Map.of());
    }

    /// A family at the common budget, under its own name.
    public static Design of(Family family) {
        return of(Names.of(family), family);
    }

    /// The paper's seven, with local loss first.
    public static List<Design> seven() {
        return Stream.of(Family.values()).map(Design::of).toList();
    }

    /// The seven, `none` and `fn`.
    public static List<Design> presets() {
        return Stream.concat(seven().stream(), Stream.of(NONE, FN)).toList();
    }

    /// The preset with this name.
    public static Design named(String name) {
        return presets().stream()
                .filter(design -> design.name.equals(Names.plain(name)))
                .findFirst()
                .orElseThrow(() -> Names.unknown(
                        "design", name, presets().stream().map(Design::name).toList()));
    }

    /// Under another name.
    public Design withName(String value) {
        return new Design(value, environment, h, dt, encoding, seed, baseline, reservoir, parameters);
    }

    /// With other jumps.
    public Design withEnvironment(Environment value) {
        return new Design(name, value, h, dt, encoding, seed, baseline, reservoir, parameters);
    }

    /// With its own h for a preset Hamiltonian, in units of energy with ħ = 1.
    public Design withField(double value) {
        return new Design(name, environment, value, dt, encoding, seed, baseline, reservoir, parameters);
    }

    /// With the reservoir's h.
    @Internal
    public Design withoutField() {
        return new Design(name, environment, null, dt, encoding, seed, baseline, reservoir, parameters);
    }

    /// With its own time per input.
    public Design withDt(double value) {
        return new Design(name, environment, h, value, encoding, seed, baseline, reservoir, parameters);
    }

    /// With its own way for the input to enter.
    public Design withEncoding(Encoding value) {
        return new Design(name, environment, h, dt, value, seed, baseline, reservoir, parameters);
    }

    /// With a reservoir of its own, or without one if that is null.
    public Design withReservoir(@Nullable Reservoir value) {
        return new Design(name, environment, h, dt, encoding, seed, baseline, value, parameters);
    }

    /// With these values for what `Formula.parameter` has named.
    public Design withParameters(Map<String, Double> value) {
        return new Design(name, environment, h, dt, encoding, seed, baseline, reservoir, value);
    }

    /// For the reservoir of that seed alone.
    public Design tiedTo(long value) {
        return new Design(name, environment, h, dt, encoding, value, baseline, reservoir, parameters);
    }

    /// For any reservoir.
    @Internal
    public Design untied() {
        return new Design(name, environment, h, dt, encoding, null, baseline, reservoir, parameters);
    }

    /// Every rate multiplied by `factor`.
    public Design times(double factor) {
        return withEnvironment(environment.times(factor));
    }

    @Internal
    public boolean appliesTo(long reservoir) {
        return seed == null || seed == reservoir;
    }

    /// The name in results. Designs `NAME-SEED` that are tied to their seeds count as one design, NAME.
    public String label() {
        String suffix = "-" + seed;
        return seed != null && name.endsWith(suffix) ? name.substring(0, name.length() - suffix.length()) : name;
    }
}
