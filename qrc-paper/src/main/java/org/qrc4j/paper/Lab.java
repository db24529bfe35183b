package org.qrc4j.paper;

import java.io.Serializable;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.qrc4j.experiment.Condition;
import org.qrc4j.experiment.Experiment;
import org.qrc4j.experiment.Job;
import org.qrc4j.experiment.Runner;
import org.qrc4j.experiment.Score;
import org.qrc4j.experiment.ScoreList;
import org.qrc4j.experiment.Setup;
import org.qrc4j.machine.Machine;
import org.qrc4j.measurement.Measurement;
import org.qrc4j.model.Design;
import org.qrc4j.model.Reservoir;
import org.qrc4j.statistics.Estimate;
import org.qrc4j.statistics.Interval;
import org.qrc4j.statistics.PairedTests;

/// Where a study queues its jobs and states what they show.
public final class Lab {
    /// One job's work on one reservoir. It may run in another process, so it must not capture the lab.
    public interface SeedWork extends Serializable {
        void run(long seed, ScoreSheet sheet);
    }

    /// The paper's usual run.
    private static final int STEPS_PER_JOB = 1200;

    private final Runner runner;
    private final int mostSeeds;
    private final List<Job<ScoreList>> queue = new ArrayList<>();
    private final List<Function<Runner, List<Score>>> experiments = new ArrayList<>();
    private final List<Score> scores = new ArrayList<>();
    private final List<Claim> claims = new ArrayList<>();
    private final List<Figure> figures = new ArrayList<>();
    private final List<String> caveats = new ArrayList<>();
    private final List<Figure.FigureData> controls = new ArrayList<>();

    private Lab(Runner runner, int mostSeeds) {
        this.runner = runner;
        this.mostSeeds = mostSeeds;
    }

    /// Runs a study on at most `mostSeeds` of each list of seeds. The claims are about the whole lists.
    public static Findings run(Study study, Runner runner, int mostSeeds) {
        var lab = new Lab(runner, mostSeeds);
        study.body().accept(lab);
        return new Findings(
                study,
                List.copyOf(lab.scores),
                List.copyOf(lab.claims),
                List.copyOf(lab.figures),
                List.copyOf(lab.caveats),
                List.copyOf(lab.controls));
    }

    /// Queues one job per seed, for a protocol that an experiment does not cover.
    public void queue(String key, int qubits, List<Long> seeds, SeedWork work) {
        Machine usual = Machine.of(Reservoir.STANDARD.withQubits(qubits), Design.NONE, 0, Measurement.EXACT);
        double bytes = Job.bytes(usual);
        first(seeds)
                .forEach(seed -> queue.add(new Job<>(
                        key + "/" + qubits + "/" + seed,
                        ScoreList.class,
                        STEPS_PER_JOB * usual.seconds(),
                        bytes,
                        STEPS_PER_JOB,
                        _ -> {
                            var sheet = new ScoreSheet(qubits, seed);
                            work.run(seed, sheet);
                            return new ScoreList(sheet.scores);
                        })));
    }

    private List<Long> first(List<Long> seeds) {
        return seeds.stream().limit(mostSeeds).toList();
    }

    /// Queues an experiment with one condition.
    public void queue(String condition, Setup setup, List<Long> seeds) {
        queue(Experiment.of(setup).withSeeds(seeds), _ -> condition);
    }

    /// Queues an experiment, as a user would run it.
    ///
    /// @param names gives the authors' name for each of its conditions
    public void queue(Experiment experiment, Function<Condition, String> names) {
        Map<String, String> conditions =
                experiment.sweep().points().stream().collect(Collectors.toMap(Condition::name, names));
        experiments.add(named -> experiment.withSeeds(first(experiment.seeds())).run(named).scores().stream()
                .map(s -> new Score(
                        conditions.getOrDefault(s.condition(), ""),
                        s.design(),
                        s.qubits(),
                        s.seed(),
                        s.metric(),
                        s.value()))
                .toList());
    }

    /// What the first design of an experiment selects.
    public Condition select(String stage, Experiment experiment) {
        return experiment
                .withValidationSeeds(first(experiment.validationSeeds()))
                .selections(runner.within(stage))
                .getFirst()
                .chosen();
    }

    /// Runs what has been queued. Studies that run a stage of the same name share its results.
    public ScoreArrays run(String stage) {
        var table = new ScoreArrays(Stream.concat(
                        IntStream.range(0, experiments.size())
                                .mapToObj(k -> experiments.get(k).apply(runner.within(stage + " " + (k + 1))))
                                .flatMap(List::stream),
                        ScoreList.joined(runner.run(stage, List.copyOf(queue))).stream())
                .toList());
        experiments.clear();
        queue.clear();
        return table;
    }

    /// Makes these scores part of the study's results.
    public ScoreArrays keep(ScoreArrays table) {
        scores.addAll(table.scores());
        return table;
    }

    /// The same for one number, which has no seed if it belongs to no single reservoir.
    public void keep(String condition, String design, int qubits, @Nullable Long seed, String metric, double value) {
        scores.add(new Score(condition, design, qubits, seed, metric, value));
    }

    /// Keeps a design's per-seed gain in memory over local loss, and returns it.
    public double[] keepGain(ScoreArrays table, String condition, String design) {
        double[] gain = table.gain(condition, design, "stm");
        List<Long> seeds = List.copyOf(table.bySeed(condition, design, "stm").keySet());
        IntStream.range(0, gain.length)
                .forEach(k -> keep(condition, design, 5, seeds.get(k), "stm-minus-local", gain[k]));
        return gain;
    }

    /// Claims that `ours` round to the numbers in `published`.
    public void claim(String statement, String published, double... ours) {
        claims.add(Claim.of(statement, published, 0, ours));
    }

    /// The same, where the protocol allows a difference of `slack`.
    public void claimNear(String statement, String published, double slack, double... ours) {
        String allowed =
                BigDecimal.valueOf(slack).stripTrailingZeros().toString().toLowerCase(Locale.ROOT);
        claims.add(Claim.of(slack == 0 ? statement : statement + " (within " + allowed + ")", published, slack, ours));
    }

    /// Claims a mean and its interval, written `mean [low, high]`, and perhaps `, N wins` after them.
    public void claimEffect(String statement, String published, double[] differences) {
        claimEffect(statement, published, differences, 1);
    }

    /// The same for one of several simultaneous intervals.
    public void claimEffect(String statement, String published, double[] differences, int simultaneous) {
        Estimate estimate = Estimate.of(differences);
        Interval interval = estimate.interval(simultaneous);
        double[] ours = {estimate.mean(), interval.low(), interval.high(), PairedTests.wins(differences)};
        claim(statement, published, Arrays.copyOf(ours, published.endsWith("wins") ? 4 : 3));
    }

    /// Claims that `ours` lies inside the interval of a published `mean [low, high]`.
    public void claimInside(String statement, String published, double ours) {
        String[] numbers = published.split("[ \\[\\],]+", -1);
        boolean inside = new Interval(Double.parseDouble(numbers[1]), Double.parseDouble(numbers[2])).contains(ours);
        claims.add(new Claim(
                statement + " (inside the interval)",
                published,
                true,
                String.format(Locale.ROOT, "%.3f", ours),
                inside));
    }

    public void claimAtMost(String statement, String bound, double ours) {
        claims.add(new Claim(
                statement,
                "at most " + bound,
                true,
                String.format(Locale.ROOT, "%.2e", ours),
                ours <= Double.parseDouble(bound)));
    }

    /// Claims that the two say the same.
    public void claimSame(String statement, String published, Object ours) {
        String said = ours instanceof Boolean yes ? (yes ? "yes" : "no") : ours.toString();
        claims.add(new Claim(statement, published, true, said, said.equals(published)));
    }

    /// Marks the claims that `checks` makes as ours: the authors have published no such number.
    public void own(Runnable checks) {
        int first = claims.size();
        checks.run();
        claims.subList(first, claims.size()).replaceAll(Claim::unpublished);
    }

    public void figure(Figure figure) {
        figures.add(figure);
    }

    public void caveat(String caveat) {
        caveats.add(caveat);
    }

    /// Adds a row to the forest of controls.
    public void control(String name, double[] gains) {
        controls.add(Figure.FigureData.of(name, gains));
    }
}
