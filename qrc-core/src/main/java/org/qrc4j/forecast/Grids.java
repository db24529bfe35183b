package org.qrc4j.forecast;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.qrc4j.experiment.Grid;
import org.qrc4j.experiment.Point;
import org.qrc4j.model.Design;
import org.qrc4j.model.Model;
import org.qrc4j.model.Reservoir;

/// The candidates of each contender, for one series.
final class Grids {
    private static final List<Integer> LINEAR_LAGS = List.of(1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 45, 60, 90, 135, 180);
    private static final List<Integer> QUADRATIC_LAGS = List.of(1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 18, 24);
    private static final int MOST_LAG_FEATURES = 400;

    private final Parts parts;
    /// Those of the further inputs, which are differenced if they trend.
    private final List<Scaling> others;
    /// The ways to feed the target. Its level is none if it trends, since later values would leave the range.
    private final List<Scaling> targets;

    Grids(Series series, Parts parts) {
        this.parts = parts;
        int target = series.names().size() - 1;
        targets = (Scaling.trends(series, target, parts) ? Stream.of(true) : Stream.of(false, true))
                .map(differenced -> Scaling.of(series, target, parts.validation(), differenced))
                .toList();
        others = IntStream.range(0, target)
                .mapToObj(c -> Scaling.of(series, c, parts.validation(), Scaling.trends(series, c, parts)))
                .toList();
    }

    List<Candidate> lags(boolean quadratic) {
        List<Integer> counts = (quadratic ? QUADRATIC_LAGS : LINEAR_LAGS)
                .stream()
                        .filter(count -> count == 1
                                || (count <= parts.washout()
                                        && new Lags(count, quadratic).features(others.size() + 1) <= MOST_LAG_FEATURES))
                        .toList();
        return of(Grid.NONE.with("lags", counts), point -> new Lags(point.get("lags", Integer.class), quadratic));
    }

    List<Candidate> echoStates(int size, long seed) {
        return of(
                Grid.NONE
                        .with("radius", List.of(0.3, 0.6, 0.9, 1.2))
                        .with("gain", List.of(0.1, 0.3, 1.0, 3.0))
                        .with("leak", List.of(0.3, 0.6, 1.0)),
                point -> new EchoState(
                        size,
                        point.get("radius", Double.class),
                        point.get("gain", Double.class),
                        point.get("leak", Double.class),
                        seed));
    }

    List<Candidate> reservoirs(Reservoirs choices) {
        Map<String, Design> designs = new LinkedHashMap<>();
        choices.designs().forEach(design -> designs.put(design.label(), design));
        Grid grid = Grid.NONE
                .with("design", List.copyOf(designs.keySet()))
                .with("multiplier", choices.multipliers())
                .with("virtual_nodes", choices.virtualNodes());
        // A design with a dt of its own keeps it.
        if (designs.values().stream().anyMatch(design -> design.dt() == null)) {
            grid = grid.with("dt", choices.dts());
        }
        return of(grid, point -> {
            Design design = Objects.requireNonNull(designs.get(point.get("design", String.class)));
            Reservoir reservoir = choices.reservoir().withVirtualNodes(point.get("virtual_nodes", Integer.class));
            Model model = (design.dt() == null ? reservoir.withDt(point.get("dt", Double.class)) : reservoir)
                    .model(design.times(point.get("multiplier", Double.class)), choices.seed());
            return new QuantumMachine(
                    QuantumMachine.forColumns(model, others.size() + 1),
                    choices.measurement(),
                    reservoir.initialState(),
                    choices.seed());
        });
    }

    private List<Candidate> of(Grid settings, Function<Point, Machine> machine) {
        List<String> ways = targets.stream()
                .map(scaling -> scaling.differenced() ? "changes" : "levels")
                .toList();
        Grid grid = settings.with("fed", ways);
        return grid.points().stream()
                .map(point -> new Candidate(
                        machine.apply(point),
                        Stream.concat(
                                        others.stream(),
                                        Stream.of(targets.get(ways.indexOf(point.get("fed", String.class)))))
                                .toList(),
                        point,
                        grid.axes().entrySet().stream()
                                .map(axis ->
                                        axis.getValue().indexOf(point.values().get(axis.getKey())))
                                .toList()))
                .toList();
    }
}
