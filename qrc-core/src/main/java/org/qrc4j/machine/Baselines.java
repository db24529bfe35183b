package org.qrc4j.machine;

import java.util.List;
import java.util.Map;
import org.qrc4j.Internal;
import org.qrc4j.Names;
import org.qrc4j.Require;
import org.qrc4j.model.Baseline;
import org.qrc4j.model.Design;
import org.qrc4j.model.Environment;

/// The classical designs. Each has as many features as the reservoir, and is tuned on validation rows.
public final class Baselines {
    public static final List<BaselineKind> ALL = List.of(EchoState.BASELINE, Lags.BASELINE);

    private Baselines() {}

    /// The design `esn`, an echo state network, or `linear`, the latest inputs themselves.
    ///
    /// @param fixed the settings that are not to be tuned: `radius`, `gain` and `leak` for `esn`
    public static Design design(String name, Map<String, Double> fixed) {
        BaselineKind kind = named(name);
        List<String> known =
                kind.settings().stream().map(BaselineKind.Tunable::name).toList();
        fixed.keySet()
                .forEach(key ->
                        Require.that(known.contains(key), "a setting of " + kind.name(), "one of " + known, key));
        kind.like(new Lags(1, 1, false), fixed, 0);
        return new Design(
                kind.name(),
                Environment.NONE,
                null,
                null,
                null,
                null,
                new Baseline(kind.name(), fixed),
                null,
                Map.of());
    }

    @Internal
    public static List<String> names() {
        return ALL.stream().map(BaselineKind::name).toList();
    }

    public static BaselineKind named(String name) {
        return ALL.stream()
                .filter(kind -> kind.name().equals(Names.plain(name)))
                .findFirst()
                .orElseThrow(() -> Names.unknown("baseline", name, names()));
    }
}
