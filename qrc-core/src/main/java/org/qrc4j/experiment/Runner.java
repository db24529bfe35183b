package org.qrc4j.experiment;

import java.io.Serializable;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.qrc4j.Internal;
import org.qrc4j.Require;

/// Runs the jobs that the journal lacks, longest first.
///
/// @param workers whatever executes them
/// @param journal keeps their results
/// @param progress hears how they are getting on
public record Runner(Workers workers, Journal journal, Progress progress) {
    /// All cores, in silence, keeping nothing.
    public static Runner local() {
        return new Runner(Workers.threads(Runtime.getRuntime().availableProcessors()), Journal.NONE, Progress.NONE);
    }

    /// A runner that also keeps in memory what it has run, so that a stage that is asked for again costs nothing.
    public Runner remembering() {
        Map<String, Serializable> seen = new HashMap<>();
        var both = new Journal() {
            @Override
            public <R> Optional<R> find(String key, Class<R> type) {
                return Optional.ofNullable(seen.get(key)).map(type::cast).or(() -> journal.find(key, type));
            }

            @Override
            public void save(String key, Serializable result) {
                journal.save(key, result);
                seen.put(key, result);
            }
        };
        return new Runner(workers, both, progress);
    }

    /// The same runner, with `name` before the name of each stage.
    @Internal
    public Runner within(String name) {
        return new Runner(
                workers,
                journal.equals(Journal.NONE)
                        ? journal
                        : new Journal() {
                            @Override
                            public <R> Optional<R> find(String key, Class<R> type) {
                                return journal.find(name + ": " + key, type);
                            }

                            @Override
                            public void save(String key, Serializable result) {
                                journal.save(name + ": " + key, result);
                            }
                        },
                new Progress() {
                    @Override
                    public void update(String stage, long done, long total) {
                        progress.update(name + ": " + stage, done, total);
                    }

                    @Override
                    public void within(String stage, double done, long total) {
                        progress.within(name + ": " + stage, done, total);
                    }
                });
    }

    /// Runs one batch, and returns the results in the order of the jobs.
    ///
    /// @param stage names this batch among the others of a run
    public <R extends Serializable> List<R> run(String stage, List<Job<R>> jobs) {
        if (jobs.isEmpty()) {
            return List.of();
        }
        Require.distinct("the keys of jobs", jobs.stream().map(Job::key).toList());
        Map<String, Serializable> results = new HashMap<>();
        Map<String, String> keys = keys(stage, jobs);
        jobs.forEach(job -> journal.find(keys.getOrDefault(job.key(), ""), job.type())
                .ifPresent(result -> results.put(job.key(), result)));
        List<Job<R>> open = jobs.stream()
                .filter(job -> !results.containsKey(job.key()))
                .sorted(Comparator.comparingDouble(job -> -job.seconds()))
                .toList();
        workers.require(open.stream().mapToDouble(Job::bytes).max().orElse(0));
        var follower = new StageProgress(progress, stage, results.size(), jobs.size());
        workers.run(open.stream().<Job<?>>map(follower::watched).toList(), (job, result) -> {
            journal.save(keys.getOrDefault(job.key(), ""), result);
            results.put(job.key(), result);
            follower.finished(job);
        });
        return jobs.stream()
                .map(job -> job.type().cast(Objects.requireNonNull(results.get(job.key()))))
                .toList();
    }

    /// What the journal knows each job by. With no journal, work need not be serialisable.
    private Map<String, String> keys(String stage, List<? extends Job<?>> jobs) {
        if (journal.equals(Journal.NONE)) {
            return Map.of();
        }
        var fingerprint = new Fingerprint();
        return jobs.stream()
                .collect(Collectors.toMap(Job::key, job -> stage + "/" + job.key() + "#" + fingerprint.of(job.work())));
    }
}
