package org.qrc4j.experiment;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.qrc4j.Require;

/// Runs the jobs that the journal lacks, longest first, and returns all scores in the order of the jobs.
public record Runner(Workers workers, Journal journal, Progress progress) {
    /// All cores, in silence, keeping nothing.
    public static Runner local() {
        return new Runner(Workers.threads(Runtime.getRuntime().availableProcessors()), Journal.NONE, Progress.NONE);
    }

    /// A runner that also keeps in memory what it has run, so that a stage that is asked for again costs nothing.
    public Runner remembering() {
        Map<String, List<Score>> seen = new HashMap<>();
        var both = new Journal() {
            @Override
            public Optional<List<Score>> find(String key) {
                return Optional.ofNullable(seen.get(key)).or(() -> journal.find(key));
            }

            @Override
            public void save(String key, List<Score> scores) {
                journal.save(key, scores);
                seen.put(key, scores);
            }
        };
        return new Runner(workers, both, progress);
    }

    /// Runs one batch.
    ///
    /// @param stage names this batch of jobs among the others of a run
    public List<Score> run(String stage, List<Job> jobs) {
        return runEach(stage, jobs).stream().flatMap(List::stream).toList();
    }

    /// The same, with each job's scores kept apart.
    public List<List<Score>> runEach(String stage, List<Job> jobs) {
        if (jobs.isEmpty()) {
            return List.of();
        }
        Require.distinct("the keys of jobs", jobs.stream().map(Job::key).toList());
        Map<String, List<Score>> results = new HashMap<>();
        Map<String, String> keys = keys(stage, jobs);
        keys.forEach((name, key) -> journal.find(key).ifPresent(scores -> results.put(name, scores)));
        List<Job> open = jobs.stream()
                .filter(job -> !results.containsKey(job.key()))
                .sorted(Comparator.comparingDouble(Job::cost).reversed())
                .toList();
        workers.require(open.stream().mapToDouble(Job::bytes).max().orElse(0));
        var follower = new StageProgress(progress, stage, results.size(), jobs.size());
        workers.run(open.stream().map(follower::watched).toList(), (job, scores) -> {
            journal.save(keys.getOrDefault(job.key(), job.key()), scores);
            results.put(job.key(), scores);
            follower.finished(job);
        });
        return jobs.stream()
                .map(job -> Objects.requireNonNull(results.get(job.key())))
                .toList();
    }

    /// What the journal knows each job by. With no journal, work need not be serialisable.
    private Map<String, String> keys(String stage, List<Job> jobs) {
        if (journal.equals(Journal.NONE)) {
            return Map.of();
        }
        var fingerprint = new Fingerprint();
        return jobs.stream()
                .collect(Collectors.toMap(Job::key, job -> stage + "/" + job.key() + "#" + fingerprint.of(job.work())));
    }
}
