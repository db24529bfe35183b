package org.qrc4j.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.qrc4j.InputException;
import org.qrc4j.experiment.Job;
import org.qrc4j.random.Rng;

class BatchTest {
    private static Job<?> job(double seconds) {
        return new Job<>("j" + seconds, Double.class, seconds, 0, 0, _ -> 0.0);
    }

    @Property(tries = 50, seed = "1")
    void batchesKeepEveryJobInOrderAndEndSmall(
            @ForAll @IntRange(min = 1, max = 3000) int count, @ForAll @IntRange(min = 1, max = 64) int cores) {
        double[] costs = Rng.of(count).logUniforms(count, 1e-5, 10);
        Arrays.sort(costs);
        List<Job<?>> jobs = IntStream.range(0, count)
                .<Job<?>>mapToObj(k -> job(costs[count - 1 - k]))
                .toList();
        List<Batch> batches = Batch.of(jobs, cores);
        assertThat(batches.stream().flatMap(batch -> batch.jobs().stream()).toList())
                .isEqualTo(jobs);
        assertThat(batches).hasSizeGreaterThanOrEqualTo(Math.min(count, cores));
        assertThat(batches.getLast().jobs()).hasSize(1);
        assertThat(batches)
                .allMatch(batch -> batch.jobs().size() == 1
                        || batch.jobs().stream().mapToDouble(Job::seconds).sum() <= 1);
    }

    @Test
    void smallJobsShareTheirTasks() {
        assertThat(Batch.of(Collections.nCopies(100_000, job(1e-4)), 2)).hasSizeLessThan(400);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "local | true",
                "local[*] | true",
                "local-cluster[2,1,1024] | true",
                "spark://127.0.0.1:7077 | true",
                "spark://192.0.2.1:7077 | false"
            })
    void aMasterOnThisMachineIsKnownAsSuch(String url, boolean local) {
        assertThat(new Master(url).isOnThisMachine()).isEqualTo(local);
    }

    @Test
    void aWrongOrDeadMasterIsRefusedWithoutSpark() throws IOException {
        assertThatThrownBy(() -> new Master("localhost:7077")).hasMessageContaining("must be spark://HOST:PORT");
        int port;
        try (var server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = server.getLocalPort();
        }
        assertThatThrownBy(new Master("spark://127.0.0.1:" + port)::requireReachable)
                .isInstanceOf(InputException.class)
                .hasMessageContaining("cannot reach the Spark master");
    }
}
