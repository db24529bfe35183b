package org.qrc4j.forecast;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.qrc4j.experiment.Condition;
import org.qrc4j.experiment.Grid;
import org.qrc4j.machine.EchoState;
import org.qrc4j.machine.Machine;
import org.qrc4j.machine.QuantumMachine;
import org.qrc4j.model.Design;
import org.qrc4j.model.Reservoir;
import org.qrc4j.seasonal.Sarima;

/// The candidates of each contender, for one series.
final class Grids {
    private static final List<Integer> LINEAR_LAGS = List.of(1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 45, 60, 90, 135, 180);
    private static final List<Integer> QUADRATIC_LAGS = List.of(1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 18, 24);
    private static final int MOST_LAG_FEATURES = 400;

    private final Parts parts;
    /// Those of the further inputs, which are differenced if they trend.
    private final List<Scaling> others;
    /// The ways to feed the target, by name. Its level is none if it trends, since later values would leave the range.
    private final Map<String, Scaling> targets = new LinkedHashMap<>();

    private final Function<Sarima, Scaling> target;

    Grids(Outliers outliers, Parts parts, Sarima sarima) {
        this.parts = parts;
        Series series = outliers.cleaned();
        int last = series.names().size() - 1;
        BiFunction<Integer, Sarima, Scaling> scaling =
                (c, base) -> Scaling.of(series, c, parts, base, outliers.jumps().get(c));
        target = base -> scaling.apply(last, base);
        if (!Scaling.trends(series, last, parts)) {
            targets.put("levels", target.apply(Sarima.NONE));
        }
        targets.put("changes", target.apply(Sarima.PERSISTENCE));
        targets.put("errors", target.apply(sarima));
        others = IntStream.range(0, last)
                .mapToObj(c -> scaling.apply(c, Scaling.trends(series, c, parts) ? Sarima.PERSISTENCE : Sarima.NONE))
                .toList();
    }

    private int columns() {
        return others.size() + 1;
    }

    /// A classical model of the target, with nothing to correct it.
    TunedCandidate alone(Sarima base, Condition settings) {
        return new TunedCandidate(
                new Candidate(
                        Machines.lags(0, columns(), false),
                        Stream.concat(others.stream(), Stream.of(target.apply(base)))
                                .toList(),
                        settings,
                        List.of()),
                List.of());
    }

    List<Candidate> lags(boolean quadratic) {
        List<Integer> counts = (quadratic ? QUADRATIC_LAGS : LINEAR_LAGS)
                .stream()
                        .filter(count -> count == 1
                                || (count <= parts.washout()
                                        && Machines.lags(count, columns(), quadratic)
                                                        .features()
                                                <= MOST_LAG_FEATURES))
                        .toList();
        return of(
                Grid.NONE.with("lags", counts),
                point -> Machines.lags(point.get("lags", Integer.class), columns(), quadratic));
    }

    List<Candidate> echoStates(int size, long seed, int lags) {
        return withLags(
                lags,
                Grid.NONE
                        .with("radius", List.of(0.3, 0.6, 0.9, 1.2))
                        .with("gain", List.of(0.1, 0.3, 1.0, 3.0))
                        .with("leak", List.of(0.3, 0.6, 1.0)),
                point -> new EchoState(
                        size,
                        columns(),
                        point.get("radius", Double.class),
                        point.get("gain", Double.class),
                        point.get("leak", Double.class),
                        seed));
    }

    List<Candidate> reservoirs(Reservoirs choices, int lags) {
        Map<String, Design> designs = new LinkedHashMap<>();
        choices.designs().forEach(design -> designs.put(design.label(), design));
        Grid grid = Grid.NONE.with("design", List.copyOf(designs.keySet())).with("multiplier", choices.multipliers());
        boolean shorthand = choices.reservoir().step().isEmpty();
        if (shorthand) {
            grid = grid.with("virtual_nodes", choices.virtualNodes());
        }
        // A design with a dt of its own keeps it.
        if (shorthand && designs.values().stream().anyMatch(design -> design.dt() == null)) {
            grid = grid.with("dt", choices.dts());
        }
        return withLags(lags, grid, point -> {
            Design design = Objects.requireNonNull(designs.get(point.get("design", String.class)));
            Reservoir reservoir = choices.reservoir();
            if (shorthand) {
                reservoir = reservoir.withVirtualNodes(point.get("virtual_nodes", Integer.class));
                reservoir = design.dt() == null ? reservoir.withDt(point.get("dt", Double.class)) : reservoir;
            }
            return QuantumMachine.of(
                            reservoir,
                            design.times(point.get("multiplier", Double.class)),
                            choices.seed(),
                            choices.measurement())
                    .map(model -> Machines.forColumns(model, columns()));
        });
    }

    /// Each machine alone, and beside the `lags` of the linear model.
    private List<Candidate> withLags(int lags, Grid settings, Function<Condition, Machine> machine) {
        return of(
                settings.with("lags", Stream.of(0, lags).distinct().toList()),
                point -> Machines.withLags(machine.apply(point), point.get("lags", Integer.class), columns()));
    }

    private List<Candidate> of(Grid settings, Function<Condition, Machine> machine) {
        Grid grid = settings.with("fed", List.copyOf(targets.keySet()));
        return grid.points().stream()
                .map(point -> new Candidate(
                        machine.apply(point),
                        Stream.concat(
                                        others.stream(),
                                        Stream.of(Objects.requireNonNull(targets.get(point.get("fed", String.class)))))
                                .toList(),
                        point,
                        grid.axes().entrySet().stream()
                                .map(axis ->
                                        axis.getValue().indexOf(point.values().get(axis.getKey())))
                                .toList()))
                .toList();
    }
}
