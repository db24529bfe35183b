package org.qrc4j.design;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.qrc4j.InputException;
import org.qrc4j.model.Design;
import org.qrc4j.model.Encoding;
import org.qrc4j.model.Hamiltonian;
import org.qrc4j.model.Model;
import org.qrc4j.model.Reservoir;
import org.qrc4j.operator.Binding;
import org.qrc4j.operator.Formula;
import org.qrc4j.operator.InputRange;
import org.qrc4j.operator.Variables;
import org.qrc4j.random.Rng;
import org.qrc4j.step.Evolve;

/// The numbers of one reservoir, beside its jumps, that a search designs or that the device sets with an error.
final class Tunables {
    static final String JUMPS = "jumps";
    private static final String ALL = "all";
    private static final String DT = "dt";
    private static final String H = "h";
    private static final List<String> OF_PRESET = List.of("couplings", "fields", "drives");

    /// One such number.
    ///
    /// @param name its own
    /// @param bounds null if it is not designed
    record OpenNumber(String name, double start, @Nullable Bounds bounds, double error) {}

    /// Those that are designed come first.
    final List<OpenNumber> all = new ArrayList<>();

    private final Reservoir reservoir;
    private final Search search;
    private final long seed;
    private final Set<String> open = new TreeSet<>();
    /// The reservoir with a named number for each coefficient of its preset, if any of those is among them.
    private final @Nullable Reservoir spelled;
    /// Whether `dt` and `h` are the reservoir's settings, and not parameters of those names.
    private final boolean setsDt;
    private final boolean setsH;

    /// @param base the design whose numbers are changed
    Tunables(Reservoir reservoir, Design base, Search search, long seed) {
        this.reservoir = reservoir.under(base);
        this.search = search;
        this.seed = seed;
        open.addAll(search.bounds().keySet());
        open.addAll(search.errors().keySet());
        open.removeAll(List.of(ALL, JUMPS));
        Map<String, Double> named = new TreeMap<>();
        reservoir.model(base, seed, unknown -> {
            if (unknown instanceof Formula.NamedNumber(String name, Formula start)) {
                named.put(name, start.at(Variables.all(0)));
            }
            return Binding.withValues(Map.of()).apply(unknown);
        });
        named.forEach((name, start) -> add(name, name, start, null));
        setsDt = add(DT, DT, Objects.requireNonNullElse(base.dt(), this.reservoir.dt()), FreeSetting.DT);
        if (setsDt && !this.reservoir.step().isEmpty()) {
            throw new InputException(
                    "dt cannot be freed beside a step, which has its own times; name a time under [parameters] and give it bounds");
        }
        double field = this.reservoir.hamiltonian() instanceof Hamiltonian.Preset preset
                ? Objects.requireNonNullElse(base.h(), preset.h())
                : 0;
        if (field == 0 && (search.free().contains(FreeSetting.H) || open.contains(H))) {
            throw new InputException("h can be freed only in a preset Hamiltonian whose h is not 0");
        }
        setsH = add(H, H, field, FreeSetting.H);
        spelled = setsH || !Collections.disjoint(open, OF_PRESET) ? spelled(base, field) : null;
        if (!open.isEmpty()) {
            throw new InputException("\"" + open.iterator().next()
                    + "\" has bounds or an error, but is no number of this reservoir; name a parameter"
                    + " that it uses, dt, or the couplings, fields or drives of a preset Hamiltonian");
        }
        all.sort(Comparator.comparing(tunable -> tunable.bounds == null));
    }

    /// Takes the number, if the search names its `group` or frees the `setting`.
    private boolean add(String name, String group, double start, @Nullable FreeSetting setting) {
        boolean freed = setting != null && search.free().contains(setting);
        boolean wanted = freed
                || open.remove(group)
                || (!name.equals(group)
                        && (search.bounds().containsKey(group)
                                || search.errors().containsKey(group)));
        if (wanted) {
            open.remove(group);
            Bounds bounds = search.bounds().get(group);
            bounds = bounds == null && setting != null && freed ? Bounds.around(start, setting.range()) : bounds;
            all.add(new OpenNumber(name, start, bounds, error(search, group, bounds != null)));
        }
        return wanted;
    }

    static double error(Search search, String name, boolean designed) {
        return search.errors().getOrDefault(name, designed ? search.errors().getOrDefault(ALL, 0.0) : 0);
    }

    private @Nullable Reservoir spelled(Design base, double field) {
        if (!(reservoir.hamiltonian() instanceof Hamiltonian.Preset preset)) {
            return null;
        }
        if (setsH && (open.contains("fields") || open.contains("drives"))) {
            throw new InputException("h cannot be designed beside fields or drives, which it would set; leave one out");
        }
        if (search.ensemble() > 0 && !Collections.disjoint(open, OF_PRESET)) {
            throw new InputException(
                    "an ensemble has couplings of its own on each reservoir, so its couplings, fields and drives cannot be designed; free h, or leave ensemble out");
        }
        boolean driven = Objects.requireNonNullElse(base.encoding(), reservoir.encoding()) == Encoding.DRIVE;
        return reservoir.withHamiltonian(preset.withField(field)
                .spelled(reservoir.qubits(), Rng.of(seed), driven, (name, value) -> {
                    String group = OF_PRESET.get("Jhg".indexOf(name.charAt(0)));
                    return setsH && !group.equals("couplings")
                            ? Formula.parameter(H, Formula.of(value))
                            : add(name, group, value, null)
                                    ? Formula.parameter(name, Formula.of(value))
                                    : Formula.of(value);
                }));
    }

    /// How many are designed.
    int size() {
        return (int) all.stream().filter(tunable -> tunable.bounds != null).count();
    }

    /// By name, at these coordinates of those that are designed.
    Map<String, Double> values(double[] coordinates) {
        Map<String, Double> values = new TreeMap<>();
        for (int k = 0; k < all.size(); k++) {
            OpenNumber tunable = all.get(k);
            values.put(tunable.name, tunable.bounds == null ? tunable.start : tunable.bounds.at(coordinates[k]));
        }
        return values;
    }

    /// `base` with these `values`, as a file can hold it.
    Design design(Design base, Map<String, Double> values) {
        Map<String, Double> own = new TreeMap<>(values);
        Design design = setsDt ? base.withDt(Objects.requireNonNull(own.remove(DT))) : base;
        if (spelled != null && own.keySet().stream().anyMatch(name -> name.matches("[Jhg]\\[.*"))) {
            Hamiltonian.Expression h = spelled.hamiltonian().draw(reservoir.qubits(), Rng.of(seed));
            design = design.withoutField()
                    .withReservoir(spelled.withHamiltonian(
                            h.bound(new Binding(seed, InputRange.UNIT, Binding.withValues(values)))));
            own.keySet().removeIf(name -> name.contains("[") || (setsH && name.equals(H)));
        } else if (setsH) {
            design = design.withField(Objects.requireNonNull(own.remove(H)));
        }
        // A number that has kept its own value keeps it on any reservoir.
        all.stream()
                .filter(tunable -> tunable.bounds == null)
                .forEach(tunable -> own.remove(tunable.name, tunable.start));
        return design.withParameters(own);
    }

    /// The model of that design, in which they are all named.
    Model named(Design base, Map<String, Double> values) {
        UnaryOperator<Formula> naming = unknown -> unknown instanceof Formula.NamedNumber(String name, Formula start)
                ? values.containsKey(name) ? Formula.parameter(name, Formula.of(values.getOrDefault(name, 0.0))) : start
                : unknown;
        Model model =
                reservoir.model(spelled == null ? base : base.withoutField().withReservoir(spelled), seed, naming);
        Formula time = naming.apply(Formula.parameter(DT, Formula.of(1)));
        return !setsDt
                ? model
                : model.withStep(model.step().stream()
                        .map(operation ->
                                operation instanceof Evolve evolve ? new Evolve(time, evolve.readings()) : operation)
                        .toList());
    }
}
