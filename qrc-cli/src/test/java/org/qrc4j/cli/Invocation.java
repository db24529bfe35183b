package org.qrc4j.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/// One run of the command.
record Invocation(int status, String out, String err) {
    /// Words are split at spaces; paths follow as they are.
    static Invocation of(String words, Object... more) {
        var out = new StringWriter();
        var err = new StringWriter();
        int status = Qrc.run(
                new PrintWriter(out),
                new PrintWriter(err),
                arguments(words, more).toArray(String[]::new));
        return new Invocation(status, out.toString(), err.toString());
    }

    /// The same in a process of its own, with this much memory.
    static Invocation inProcess(String heap, String words, Object... more) throws IOException, InterruptedException {
        Process process = process(heap, words, more)
                .redirectOutput(ProcessBuilder.Redirect.PIPE)
                .start();
        String said = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        return new Invocation(process.waitFor(), said, said);
    }

    /// Writes an array as NumPy would.
    static Path npy(Path file, String type, String shape, ByteBuffer data) throws IOException {
        String header = "{'descr': '" + type + "', 'fortran_order': False, 'shape': " + shape + ", }";
        return Files.write(
                file,
                ByteBuffer.allocate(128 + data.capacity())
                        .put((byte) 0x93)
                        .put("NUMPY\1\0v\0".getBytes(StandardCharsets.US_ASCII))
                        .put("%-117s\n".formatted(header).getBytes(StandardCharsets.US_ASCII))
                        .put(data.clear())
                        .array());
    }

    /// In a process of its own, which can be killed or given a small heap.
    static ProcessBuilder process(String heap, String words, Object... more) throws IOException {
        // The command's own options, but for those that size the heap.
        Stream<String> options = Files.readAllLines(Path.of("../scripts/java.options")).stream()
                .filter(line -> line.matches("--.*|-XX:Compile.*"));
        var java = Stream.of(
                        Stream.of(
                                Path.of(System.getProperty("java.home"), "bin", "java")
                                        .toString(),
                                "-Xmx" + heap),
                        options,
                        Stream.of("-cp", System.getProperty("java.class.path"), Qrc.class.getName()))
                .flatMap(part -> part);
        return new ProcessBuilder(Stream.concat(java, arguments(words, more)).toArray(String[]::new))
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD);
    }

    private static Stream<String> arguments(String words, Object... more) {
        return Stream.concat(Stream.of(words.split(" ")), Stream.of(more).map(String::valueOf));
    }

    Invocation succeeds() {
        assertThat(status).as(err).isZero();
        return this;
    }

    void isRefused(String message) {
        assertThat(err).contains(message).doesNotContain("\tat ");
        assertThat(status).isEqualTo(2);
    }

    /// The values of one metric in a folder's scores.csv, in order.
    static double[] scores(Path folder, String metric) throws IOException {
        return Files.readAllLines(folder.resolve("scores.csv")).stream()
                .filter(line -> line.contains("," + metric + ","))
                .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(',') + 1)))
                .toArray();
    }
}
