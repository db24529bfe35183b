package org.qrc4j.paper.studies;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.qrc4j.experiment.Journal;
import org.qrc4j.experiment.Progress;
import org.qrc4j.experiment.Runner;
import org.qrc4j.experiment.Score;
import org.qrc4j.experiment.ScoreList;
import org.qrc4j.paper.Claim;
import org.qrc4j.paper.Lab;
import org.qrc4j.paper.Study;
import org.qrc4j.random.Rng;

/// The verdicts need every seed, which takes too long for a test, so the studies get their jobs' scores from a record
/// of `qrc reproduce all`. [StudiesTest] holds the jobs themselves to the authors' values. If a study gains jobs,
/// they are run, and `-Dqrc.rewrite=true` adds them to the record.
class VerdictsTest {
    private static final Path RECORD = Path.of("src/test/resources/jobs.tsv.gz");

    /// What only figures use is not recorded.
    private static final Pattern UNUSED = Pattern.compile(
            "(?!orientation).*\t(\\w+-(delay\\d+|thresholded|nmse|total)|(energy-lag|decay|frequency|overlap)\\d+)\t[^\t]*");

    private static final Map<String, List<Score>> JOBS = new LinkedHashMap<>();

    private static final Set<String> USED = new HashSet<>();

    @BeforeAll
    static void read() throws IOException {
        try (var in = new GZIPInputStream(Files.newInputStream(RECORD))) {
            new String(in.readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .map(line -> line.split("\t", -1))
                    .forEach(c -> JOBS.computeIfAbsent(c[0], _ -> new ArrayList<>())
                            .add(new Score(
                                    c[1],
                                    c[2],
                                    Integer.parseInt(c[3]),
                                    Long.valueOf(c[4]),
                                    c[5],
                                    Double.parseDouble(c[6]))));
        }
    }

    @AfterAll
    static void write() throws IOException {
        if (Boolean.getBoolean("qrc.rewrite")) {
            try (var out = new GZIPOutputStream(Files.newOutputStream(RECORD))) {
                out.write(JOBS.entrySet().stream()
                        .filter(job -> USED.contains(job.getKey()))
                        .flatMap(job -> job.getValue().stream()
                                .map(s -> "%s\t%s\t%s\t%d\t%d\t%s\t%s"
                                        .formatted(
                                                job.getKey(),
                                                s.condition(),
                                                s.design(),
                                                s.qubits(),
                                                s.seed(),
                                                s.metric(),
                                                s.value())))
                        .filter(line -> !UNUSED.matcher(line).matches())
                        .collect(Collectors.joining("\n"))
                        .getBytes(StandardCharsets.UTF_8));
            }
        }
    }

    private static List<Claim> claims(Study study, ToDoubleFunction<Score> value) {
        var journal = new Journal() {
            @Override
            public <R> Optional<R> find(String key, Class<R> type) {
                USED.add(key.substring(0, key.indexOf('#')));
                return Optional.ofNullable(JOBS.get(key.substring(0, key.indexOf('#'))))
                        .map(scores -> scores.stream()
                                .map(s -> new Score(
                                        s.condition(),
                                        s.design(),
                                        s.qubits(),
                                        s.seed(),
                                        s.metric(),
                                        value.applyAsDouble(s)))
                                .toList())
                        .map(ScoreList::new)
                        .map(type::cast);
            }

            @Override
            public void save(String key, Serializable result) {
                JOBS.put(key.substring(0, key.indexOf('#')), ((ScoreList) result).scores());
            }
        };
        return Lab.run(study, new Runner(Runner.local().workers(), journal, Progress.NONE), Integer.MAX_VALUE)
                .claims();
    }

    static Stream<String> studies() {
        return Studies.ALL.stream().map(Study::name);
    }

    @ParameterizedTest
    @MethodSource("studies")
    void everyClaimHoldsAndCanFail(String name) {
        Study study = Studies.named(name);
        List<Claim> claims = claims(study, Score::value);
        assertThat(claims).isNotEmpty().allMatch(Claim::holds);
        Rng g = Rng.of(1);
        // The ridge of the operating point's search is spoilt on its own, so that the search asks for no other jobs.
        Predicate<Score> searched =
                s -> s.metric().matches("ridge\\d+") || s.condition().startsWith("choice=");
        List<ToDoubleFunction<Score>> faults = List.of(
                s -> searched.test(s) ? s.value() : s.value() * g.uniform(0.5, 1.2) + g.uniform(0, 1e-3),
                s -> searched.test(s) ? s.value() : 1 / (s.value() + 1e-3),
                s -> searched.test(s) ? s.value() : s.value() + g.uniform(100, 200),
                s -> searched.test(s)
                                && !s.metric().equals("ridge1")
                                && !s.condition().endsWith("ridge=1.0E-10")
                        ? s.value() / 2
                        : s.value());
        var unbroken = new BitSet();
        unbroken.set(0, claims.size());
        for (int f = 0; f < faults.size() && !unbroken.isEmpty(); f++) {
            List<Claim> spoilt = claims(study, faults.get(f));
            IntStream.range(0, claims.size())
                    .filter(k -> !spoilt.get(k).holds())
                    .forEach(unbroken::clear);
        }
        assertThat(unbroken.stream().mapToObj(claims::get))
                .as("claims that no fault breaks")
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "dephasing, 3",
        "convergence, 3",
        "strength, 1",
        "interpolation, 2",
        "gap-match, 1",
        "washout, 0",
        "task-map, 0"
    })
    void ourOwnChecksAreMarked(String study, int own) {
        assertThat(claims(Studies.named(study), Score::value))
                .filteredOn(claim -> !claim.published())
                .hasSize(own);
    }
}
