package org.qrc4j.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// A folder never reports another run's scores, and those of earlier versions keep their meaning. The folders under
/// `format-1` were written by version 0.1.0.
class StoredResultsTest {
    private static final Path OLD = Path.of("src/test/resources/format-1");
    private static final String SMALL = "compare --designs local --tasks stm --washout 200 --reservoirs 2";

    @TempDir
    Path folder;

    private Path file(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    private Path copy(String name) throws IOException {
        Path copy = Files.createDirectory(folder.resolve(name));
        for (String file : OLD.resolve(name).toFile().list()) {
            Files.copy(OLD.resolve(name).resolve(file), copy.resolve(file));
        }
        return copy;
    }

    private static void isKept(String name, Path copy) {
        for (String file : OLD.resolve(name).toFile().list()) {
            assertThat(copy.resolve("revision-1").resolve(file))
                    .hasSameBinaryContentAs(OLD.resolve(name).resolve(file));
        }
    }

    private Path wave(int from, int to) throws IOException {
        return file(
                "wave.csv",
                IntStream.range(from, to)
                        .mapToObj(t -> String.format(
                                Locale.ROOT, "%d,%.6f\n", t, Math.sin(0.37 * t) + 0.5 * Math.sin(0.11 * t + 1)))
                        .collect(Collectors.joining("", "t,x\n", "")));
    }

    @Test
    void nothingIsWrittenWithoutTheLock() throws Exception {
        try (var channel = FileChannel.open(
                        folder.resolve("jobs.jsonl"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
                var _ = channel.lock()) {
            Invocation.inProcess("256m", SMALL + " --out", folder).isRefused("another run is writing here");
        }
        assertThat(folder.toFile().list()).containsExactly("jobs.jsonl");
    }

    /// `-Dqrc.pairs=50` starts more.
    @Test
    void twoRunsThatStartTogetherNeverMix() throws Exception {
        List<String> commands = List.of(SMALL + " --qubits 2 --out", SMALL + " --qubits 3 --out");
        for (int k = 0; k < 2; k++) {
            Invocation.of(commands.get(k), folder.resolve("alone" + k)).succeeds();
        }
        for (int pair = 0; pair < Integer.getInteger("qrc.pairs", 3); pair++) {
            Path shared = folder.resolve("pair" + pair);
            Process first = Invocation.process("256m", commands.get(0), shared).start();
            Process second = Invocation.process("256m", commands.get(1), shared).start();
            List<Integer> statuses = List.of(first.waitFor(), second.waitFor());
            assertThat(statuses).containsExactlyInAnyOrder(0, 2);
            int winner = statuses.indexOf(0);
            Invocation.of(commands.get(1 - winner), shared).isRefused("other settings");
            for (String name : List.of("run.json", "scores.csv")) {
                assertThat(shared.resolve(name))
                        .hasSameBinaryContentAs(folder.resolve("alone" + winner).resolve(name));
            }
        }
    }

    @Test
    void theScoresOfAnotherRevisionAreComputedAgain() throws IOException {
        Path old = copy("unfinished");
        String wrong = Files.readString(old.resolve("jobs.jsonl")).replaceFirst("\"stm\",[\\d.]+", "\"stm\",99");
        Files.writeString(old.resolve("jobs.jsonl"), wrong);
        Path notes = Files.writeString(old.resolve("notes.txt"), "mine");
        assertThat(Invocation.of(SMALL + " --out", old).succeeds().err()).contains("computed again");
        assertThat(Invocation.scores(old, "stm")).hasSize(2).doesNotContain(99);
        assertThat(old.resolve("revision-1/jobs.jsonl")).hasContent(wrong);
        assertThat(notes).hasContent("mine");
        assertThat(Invocation.of(SMALL + " --out", old).succeeds().err()).contains("2 jobs are done");
    }

    @Test
    void aFolderOfFormatOneKeepsTheMeaningOfItsShotsAndRates() throws IOException {
        Path old = copy("compare");
        String text = Files.readString(OLD.resolve("experiment.toml")).replace("rates", "profile");
        Invocation.of("compare", file("e.toml", text), "--out", old)
                .isRefused("shots is 600 there and 100 here, counted per setting");
        text = text.replace("[100, 10000]", "[600, 60000]").replace("washout", "ridge = 1e-8\nwashout");
        Invocation.of("compare", file("e.toml", text), "--out", old).succeeds();
        assertThat(Invocation.scores(old, "stm"))
                .containsExactly(Invocation.scores(OLD.resolve("compare"), "stm"), within(1e-9));
        isKept("compare", old);
    }

    @Test
    void aDesignOfFormatOneScoresAsItDid() throws IOException {
        Path old = copy("design");
        Path again = folder.resolve("again");
        assertThat(Invocation.of("compare --designs local,designed", old.resolve("design.toml"), "--out", again)
                        .succeeds()
                        .out())
                .contains("300000, 100000 shots per setting");
        assertThat(Invocation.scores(again, "stm")).containsExactly(Invocation.scores(old, "stm"), within(1e-9));
        Invocation.of("design --reservoirs 1 --steps 4 --starts 1 --space local-rates", upgraded(), "--out", old)
                .succeeds();
        isKept("design", old);
    }

    private Path upgraded() throws IOException {
        return file("e.toml", Files.readString(OLD.resolve("uneven.toml")).replace("100000", "[300000, 100000]"));
    }

    @Test
    void aModelOfFormatOneForecastsAsItDid() throws IOException {
        Path fitted = copy("forecast");
        Path predicted = copy("predict");
        // The file repeats ten rows that the model has seen.
        Invocation.of("predict", fitted, wave(190, 210), "--out", predicted).succeeds();
        isKept("predict", predicted);
        assertThat(values(predicted)).containsExactly(values(OLD.resolve("predict")), within(1e-9));
        Invocation.of("forecast --horizon 3", wave(0, 200), upgraded(), "--out", fitted)
                .succeeds();
        isKept("forecast", fitted);
    }

    /// Among them are steps that repeat the latest value, a further input with a gap, and a closed loop.
    @ParameterizedTest
    @ValueSource(strings = {"levels", "changes", "loop"})
    void everyKindOfModelOfFormatOneGivesItsForecastAndBand(String kind) throws IOException {
        Path models = OLD.resolve("models");
        Invocation.of("predict", models.resolve(kind + ".json"), models.resolve("new.csv"), "--out", folder)
                .succeeds();
        // The features of both versions are right to 1e-10, and the weights add up to a thousand.
        assertThat(numbers(folder.resolve("forecast.csv")))
                .containsExactly(numbers(models.resolve(kind + ".csv")), within(1e-7));
    }

    private static double[] numbers(Path file) throws IOException {
        return Files.readAllLines(file).stream()
                .skip(1)
                .flatMap(line -> Arrays.stream(line.split(",+")))
                .mapToDouble(Double::parseDouble)
                .toArray();
    }

    private static double[] values(Path folder) throws IOException {
        return Files.readAllLines(folder.resolve("forecast.csv")).stream()
                .skip(1)
                .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(',') + 1)))
                .toArray();
    }

    @Test
    void predictFindsTheRowsThatItHasSeen() throws IOException {
        Path fitted = folder.resolve("fitted");
        Invocation.of("forecast --qubits 2 --designs local --horizon 2", wave(0, 200), "--out", fitted)
                .succeeds();
        String overlapping = Files.readString(wave(190, 210));
        var index = new AtomicInteger();
        // With a revised value, without the count, counted afresh with and without an overlap, and with rows missing.
        List<String> files = List.of(
                overlapping,
                overlapping.replaceFirst("199,.*", "199,0.5"),
                overlapping.replaceAll("(?m)^\\w+,", ""),
                Pattern.compile("(?m)^\\d+")
                        .matcher(overlapping)
                        .replaceAll(_ -> Integer.toString(index.getAndIncrement())),
                Files.readString(wave(200, 210)).replaceAll("(?m)^20", ""),
                Files.readString(wave(203, 210)));
        for (String text : files) {
            Path out = folder.resolve("out" + index.getAndIncrement());
            Invocation.of("predict", fitted, file("new.csv", text), "--out", out)
                    .succeeds();
            assertThat(Files.readAllLines(out.resolve("predictions.csv")))
                    .as(text)
                    .hasSize(11)
                    .last()
                    .asString()
                    .startsWith("210,");
        }
    }

    @Test
    void anInspectionOfFormatOneOpensWithoutTheOptionsThatItIgnored() throws IOException {
        Path old = copy("inspect");
        Invocation.of("inspect --qubits 2 --designs local --out", old).succeeds();
        isKept("inspect", old);
    }
}
