package org.qrc4j.cli;

import java.util.List;
import java.util.stream.IntStream;
import org.qrc4j.Names;
import org.qrc4j.Require;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.experiment.Experiment;
import org.qrc4j.forecast.Series;
import org.qrc4j.io.disk.FeatureFile;
import org.qrc4j.random.Rng;
import org.qrc4j.task.Lorenz;
import org.qrc4j.task.MackeyGlass;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/// `qrc generate`.
@Command(name = "generate", description = "Write a chaotic series to try forecast on.")
final class Generate implements Runnable {
    private enum ChaoticSystem {
        MACKEY_GLASS,
        LORENZ
    }

    @Parameters(paramLabel = "NAME", description = "mackey-glass (the column x) or lorenz (x, y and z).")
    private String name = "";

    @Option(names = "--rows", paramLabel = "R", description = "How many rows (default: 2000).")
    private int rows = 2000;

    @Option(names = "--seed", paramLabel = "E", description = "Picks the starting point (default: 2024).")
    private long seed = Experiment.STANDARD_ENTROPY;

    @Mixin
    private final FileOutput output = new FileOutput();

    @Override
    public void run() {
        ChaoticSystem kind = Names.parse("series", name, ChaoticSystem.class);
        Require.between("--rows", rows, 1, Series.MAX_ROWS);
        Require.between("--seed", seed, 0, Long.MAX_VALUE);
        FeatureFile out = output.file().check(List.of());
        Rng g = Rng.of(seed);
        Matrix values =
                kind == ChaoticSystem.LORENZ ? Lorenz.orbit(g, rows) : Matrix.ofColumn(MackeyGlass.series(g, rows));
        out.write(
                List.of("x", "y", "z").subList(0, values.columns()),
                rows,
                sink -> IntStream.range(0, rows).mapToObj(values::row).forEach(sink));
    }
}
