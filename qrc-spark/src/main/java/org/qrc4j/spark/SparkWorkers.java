package org.qrc4j.spark;

import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.spark.SimpleFutureAction;
import org.apache.spark.api.java.JavaSparkContext;
import org.jspecify.annotations.Nullable;
import org.qrc4j.InputException;
import org.qrc4j.experiment.Job;
import org.qrc4j.experiment.Workers;
import scala.Function1;
import scala.concurrent.ExecutionContext;
import scala.jdk.javaapi.CollectionConverters;
import scala.runtime.BoxedUnit;

/// Hands jobs to Spark in their order, and passes each result on as its batch ends.
final class SparkWorkers implements Workers {
    /// The end of a batch; without an outcome, that of the whole stage, by a failure.
    private record Arrival(
            int batch,
            Batch.@Nullable Outcome outcome,
            @Nullable Throwable failure) {}

    /// What an executor does with its task.
    private record BatchTask(int threads)
            implements Function1<scala.collection.Iterator<Batch>, Batch.Outcome>, Serializable {
        @Override
        public Batch.Outcome apply(scala.collection.Iterator<Batch> batches) {
            return batches.next().run(threads);
        }
    }

    private final Master master;
    private final Consumer<String> notices;
    private @Nullable Connection connection;

    SparkWorkers(Master master, Consumer<String> notices) {
        this.master = master;
        this.notices = notices;
    }

    @Override
    public void run(List<Job<?>> jobs, BiConsumer<Job<?>, Serializable> done) {
        if (jobs.isEmpty()) {
            return;
        }
        if (connection == null) {
            connection = new Connection(master, notices);
        }
        JavaSparkContext spark = connection.spark;
        List<Batch> batches = Batch.of(jobs, spark.defaultParallelism());
        BlockingQueue<Arrival> arrivals = new LinkedBlockingQueue<>();
        // Spark reports each task once, however often it had to be run.
        SimpleFutureAction<Boolean> stage = spark.sc()
                .submitJob(
                        spark.parallelize(batches, batches.size()).rdd(),
                        new BatchTask(spark.getConf().getInt("spark.task.cpus", 1)),
                        CollectionConverters.asScala(IntStream.range(0, batches.size())
                                        .<Object>mapToObj(k -> k)
                                        .toList())
                                .toSeq(),
                        (batch, outcome) -> {
                            arrivals.add(new Arrival((Integer) batch, outcome, null));
                            return BoxedUnit.UNIT;
                        },
                        () -> true);
        stage.onComplete(
                end -> end.isFailure()
                        && arrivals.add(new Arrival(-1, null, end.failed().get())),
                ExecutionContext.global());
        try {
            for (int k = 0; k < batches.size(); k++) {
                deliver(arrivals.take(), batches, done);
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        } finally {
            if (!stage.isCompleted()) {
                stage.cancel();
            }
        }
    }

    private static void deliver(Arrival arrival, List<Batch> batches, BiConsumer<Job<?>, Serializable> done) {
        Batch.Outcome outcome = arrival.outcome;
        if (outcome == null) {
            throw Connection.explain(Objects.requireNonNull(arrival.failure));
        }
        if (outcome.mistake() != null) {
            throw new InputException(outcome.mistake());
        }
        List<Job<?>> jobs = batches.get(arrival.batch).jobs();
        for (int k = 0; k < jobs.size(); k++) {
            done.accept(jobs.get(k), outcome.results().get(k));
        }
    }

    @Override
    public void close() {
        if (connection != null) {
            connection.close();
        }
    }
}
