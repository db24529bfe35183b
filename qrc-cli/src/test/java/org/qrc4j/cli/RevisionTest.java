package org.qrc4j.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.qrc4j.Numerics;

/// A result folder reuses a job as long as `Numerics.REVISION` stays the same, so results may change only with it.
class RevisionTest {
    private static final String MANY = """
            [reservoir]
            qubits = 3
            [protocol]
            tasks = ["stm", "parity", "narma2", "narma10", "narma20", "mg5", "ipc", "lorenz"]
            reservoirs = 1
            [tasks.ipc]
            windows = [4, 2]
            """;

    private static final String MEASURED = """
            [reservoir]
            qubits = 3
            initial_state = "haar"
            [designs.collective]
            [protocol]
            reservoirs = 1
            [measurement]
            shots = 1000
            g = 0.4
            [sweep]
            kind = ["independent", "grouped", "weak"]
            """;

    private static final String MATCHED = """
            [reservoir]
            qubits = 2
            [designs.local]
            [designs.gain-loss]
            [protocol]
            reservoirs = 1
            [match]
            range = [0.1, 10]
            [sweep]
            by = ["budget", "activity", "gap"]
            [select]
            dt = [0.3, 1]
            reservoirs = 2
            """;

    /// One of each numbered part stands for all.
    private static final Pattern REPEATED = Pattern.compile(
            ".*,(\\w+-delay|distance|energy-lag|nmse-step)(?!2,)\\d+,.*|.*,(steady-[XYZ]|frequency|overlap|decay|eigenvalue).*");

    @TempDir
    Path folder;

    private Path file(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    private Map<String, Double> results() throws IOException {
        Path series = folder.resolve("series.csv");
        Invocation.of("generate mackey-glass --rows 300 --out", series).succeeds();
        List<String> commands = List.of(
                "compare --designs local,fn " + file("many.toml", MANY),
                "compare --qubits 3 --reservoirs 1 --tasks stm",
                "compare " + file("measured.toml", MEASURED),
                "compare " + file("matched.toml", MATCHED),
                "inspect --qubits 4 --designs unequal,fn",
                "design --qubits 2 --reservoirs 1 --starts 2 --steps 4",
                "forecast --qubits 2 --designs local --horizon 2 " + series + " "
                        + file("noisy.toml", "[measurement]\nshots = 100000"),
                "compare --reservoirs 1 ../examples/gallery/quantum-inputs.toml",
                "compare --reservoirs 1 ../examples/gallery/nisqrc.toml",
                "compare --qubits 4 ../examples/gallery/rydberg.toml",
                "compare --qubits 3 --reservoirs 1 --designs collective,esn --tasks vpt");
        Map<String, Double> results = new LinkedHashMap<>();
        for (int k = 0; k < commands.size(); k++) {
            Path out = folder.resolve("r" + k);
            Invocation.of(commands.get(k) + " --out", out).succeeds();
            List<String> lines = Files.readAllLines(out.resolve("scores.csv"));
            for (String line : lines.subList(1, lines.size())) {
                if (!REPEATED.matcher(line).matches()) {
                    add(results, k + "," + line);
                }
            }
        }
        return results;
    }

    private static void add(Map<String, Double> results, String line) {
        int comma = line.lastIndexOf(',');
        results.put(line.substring(0, comma), Double.parseDouble(line.substring(comma + 1)));
    }

    @Test
    void resultsChangeOnlyWithTheRevision() throws IOException {
        Map<String, Double> results = results();
        Path record = Path.of("src/test/resources/revision-" + Numerics.REVISION + ".csv");
        boolean known = Files.exists(record);
        if (!known) {
            Files.write(
                    record,
                    results.entrySet().stream()
                            .map(e -> e.getKey() + "," + e.getValue())
                            .toList());
        }
        assertThat(known)
                .as("a new revision: commit %s, and delete the record before it", record)
                .isTrue();
        Map<String, Double> recorded = new LinkedHashMap<>();
        Files.readAllLines(record).forEach(line -> add(recorded, line));
        String advice = "results have changed: if that is meant, raise Numerics.REVISION; ";
        assertThat(results.keySet()).as(advice).isEqualTo(recorded.keySet());
        // Processors differ in their last digits, which a readout enlarges.
        recorded.forEach((key, value) ->
                assertThat(results.get(key)).as(advice + key).isCloseTo(value, within(1e-9 + 1e-6 * Math.abs(value))));
    }
}
