package org.qrc4j.model;

import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.qrc4j.Names;
import org.qrc4j.Require;

/// A named environment, with the settings of the reservoir that it replaces. Null leaves a setting alone.
///
/// @param seed the only reservoir that this design applies to
public record Design(
        String name,
        Environment environment,
        @Nullable Double h,
        @Nullable Double dt,
        @Nullable Encoding encoding,
        @Nullable Long seed)
        implements Serializable {
    /// The same drive, with no jumps.
    public static final Design NONE = of("none", Environment.NONE);

    /// Fujii and Nakajima's reservoir: reset encoding, with no jumps.
    public static final Design FN = of("fn", Environment.NONE).withEncoding(Encoding.RESET);

    public Design {
        Require.that(
                !name.isBlank() && name.length() <= 200, "a design's name", "1 to 200 characters long", name.length());
        Require.that(
                name.chars().noneMatch(Character::isISOControl),
                "a design's name",
                "free of control characters",
                "not");
        if (dt != null) {
            Model.requireDt(dt);
        }
    }

    public static Design of(String name, Environment environment) {
        return new Design(name, environment, null, null, null, null);
    }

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

    public Design withName(String value) {
        return new Design(value, environment, h, dt, encoding, seed);
    }

    public Design withEnvironment(Environment value) {
        return new Design(name, value, h, dt, encoding, seed);
    }

    public Design withField(double value) {
        return new Design(name, environment, value, dt, encoding, seed);
    }

    public Design withDt(double value) {
        return new Design(name, environment, h, value, encoding, seed);
    }

    public Design withEncoding(Encoding value) {
        return new Design(name, environment, h, dt, value, seed);
    }

    public Design tiedTo(long value) {
        return new Design(name, environment, h, dt, encoding, value);
    }

    /// Every rate multiplied by `factor`.
    public Design times(double factor) {
        return withEnvironment(environment.times(factor));
    }

    public boolean appliesTo(long reservoir) {
        return seed == null || seed == reservoir;
    }

    /// The name in results. Designs `NAME-SEED` that are tied to their seeds count as one design, NAME.
    public String label() {
        String suffix = "-" + seed;
        return seed != null && name.endsWith(suffix) ? name.substring(0, name.length() - suffix.length()) : name;
    }
}
