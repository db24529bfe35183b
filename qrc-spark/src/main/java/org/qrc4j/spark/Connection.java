package org.qrc4j.spark;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.apache.commons.io.FileUtils;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.jspecify.annotations.Nullable;
import org.qrc4j.InputException;
import org.qrc4j.engine.pauli.PauliBackend;

/// A Spark application whose executors have been seen to run the engine.
final class Connection implements AutoCloseable {
    private static final String LOOPBACK = "127.0.0.1";
    private static final String EXECUTOR_OPTIONS =
            "--add-modules=jdk.incubator.vector --enable-native-access=ALL-UNNAMED -XX:+UseParallelGC";
    private static final int NOTICE_SECONDS = 20;

    final JavaSparkContext spark;

    private final Master master;

    Connection(Master master, Consumer<String> notices) {
        this.master = master;
        master.requireReachable();
        if (master.isLocalCluster() && !LOOPBACK.equals(System.getenv("SPARK_LOCAL_IP"))) {
            throw new InputException("a local cluster would be open to the network; set SPARK_LOCAL_IP=" + LOOPBACK);
        }
        spark = start(configuration(master));
        try {
            notices.accept(
                    "Spark at " + master.url() + ": executors run the engine on " + probe(notices) + "-bit vectors.");
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    /// Whatever the user has set, as a system property or through spark-submit, stays.
    private static SparkConf configuration(Master master) {
        SparkConf conf = new SparkConf()
                .setMaster(master.url())
                .setIfMissing("spark.app.name", "qrc")
                .setIfMissing("spark.jars", ownJar().toUri().toString())
                .setIfMissing("spark.executor.defaultJavaOptions", EXECUTOR_OPTIONS)
                .setIfMissing("spark.executorEnv.OPENBLAS_NUM_THREADS", "1")
                .setIfMissing("spark.ui.enabled", "false")
                .setIfMissing("spark.ui.showConsoleProgress", "false")
                // Results are written as they come, so their total size is no concern.
                .setIfMissing("spark.driver.maxResultSize", "0")
                // Spark keeps a record of past tasks, for a web page that is off.
                .setIfMissing("spark.ui.retainedTasks", "1000");
        return master.isOnThisMachine()
                ? conf.setIfMissing("spark.driver.host", LOOPBACK).setIfMissing("spark.driver.bindAddress", LOOPBACK)
                : conf;
    }

    /// The jar with all of qrc, which the driver serves to its executors.
    private static Path ownJar() {
        return Path.of(URI.create(Connection.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toString()));
    }

    /// A port that answers but is no Spark master would keep the constructor waiting for a minute.
    private static JavaSparkContext start(SparkConf conf) {
        var started = new CompletableFuture<JavaSparkContext>();
        Thread.ofPlatform().daemon().start(() -> {
            try {
                started.complete(new JavaSparkContext(conf));
            } catch (Throwable e) {
                started.completeExceptionally(e);
            }
        });
        try {
            // YARN and Kubernetes queue applications, for as long as it takes.
            return conf.get("spark.master").startsWith("spark:")
                    ? started.get(NOTICE_SECONDS, TimeUnit.SECONDS)
                    : started.get();
        } catch (TimeoutException _) {
            throw new InputException(
                    "no Spark master answers at " + conf.get("spark.master")
                            + "; give the address that the master prints, not that of its web page, and use Spark 4.3 on both sides");
        } catch (ExecutionException e) {
            throw new InputException("Spark could not start: " + firstLine(e.getCause()));
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
    }

    /// Runs the engine on an executor, and returns the width of its vectors.
    private int probe(Consumer<String> notices) {
        var answer = spark.parallelize(List.of(0), 1)
                .map(_ -> PauliBackend.vectorBits())
                .collectAsync();
        int patience = spark.getConf().getInt("spark.qrc.waitSeconds", 120);
        for (int waited = 0; waited < patience; waited += NOTICE_SECONDS) {
            try {
                return answer.get(Math.min(NOTICE_SECONDS, patience - waited), TimeUnit.SECONDS)
                        .getFirst();
            } catch (TimeoutException _) {
                if (waited == 0) {
                    notices.accept("Waiting for Spark to start an executor.");
                }
            } catch (ExecutionException e) {
                throw explain(Objects.requireNonNullElse(e.getCause(), e));
            } catch (InterruptedException _) {
                Thread.currentThread().interrupt();
                throw new CancellationException();
            }
        }
        throw new InputException("no executor started in " + patience + " s; check that " + master.url()
                + " has workers with free cores and " + spark.getConf().get("spark.executor.memory", "1g")
                + " of memory that can reach this machine, or raise spark.qrc.waitSeconds");
    }

    /// Spark's account of a failure, as a cause and a fix.
    static RuntimeException explain(Throwable failure) {
        String text = String.valueOf(failure.getMessage());
        if (text.contains("UnsupportedClassVersionError")) {
            return new InputException("the executors run an older Java, and qrc needs JDK 25; start the workers with"
                    + " JAVA_HOME set to it, or set spark.executorEnv.JAVA_HOME");
        }
        if (text.contains("jdk/incubator/vector")) {
            return new InputException("the executors lack Java's vector module; add"
                    + " --add-modules=jdk.incubator.vector to spark.executor.extraJavaOptions");
        }
        if (text.contains("Master removed our application")) {
            return new InputException(
                    "the workers could not start an executor; check that each has JDK 25, and see the logs in its work folder");
        }
        String advice = text.contains("OutOfMemory") || text.contains("code 52") ? "; raise spark.executor.memory" : "";
        return new UncheckedIOException("Spark gave up: " + firstLine(failure) + advice, new IOException(failure));
    }

    private static String firstLine(@Nullable Throwable failure) {
        return String.valueOf(failure == null ? null : failure.getMessage())
                .lines()
                .findFirst()
                .orElse("");
    }

    @Override
    public void close() {
        String application = spark.sc().applicationId();
        spark.close();
        if (master.isLocalCluster()) {
            // Its workers leave a copy of the jar for each executor.
            FileUtils.deleteQuietly(
                    Path.of(System.getenv("SPARK_HOME"), "work", application).toFile());
        }
    }
}
