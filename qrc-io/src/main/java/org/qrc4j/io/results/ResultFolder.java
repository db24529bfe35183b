package org.qrc4j.io.results;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.qrc4j.InputException;
import org.qrc4j.experiment.Journal;
import org.qrc4j.io.disk.Disk;
import org.qrc4j.io.disk.Draft;

/// The folder of one run. It belongs to the settings that made it: the same ones resume, others are refused.
public final class ResultFolder implements AutoCloseable {
    /// What commands write, beside their figures and the copies of matrices.
    private static final List<String> RESULTS = List.of(
            "scores.csv",
            "summary.csv",
            "report.html",
            "figures.csv",
            "design.toml",
            "gains.csv",
            "terms.csv",
            "shots.csv",
            "errors.csv",
            "learning.csv",
            "series.csv",
            "forecast.csv",
            "model.json",
            "predictions.csv");

    private final Path path;
    private final RunFile run;
    private final List<Path> inputs;
    private final boolean force;
    private final JournalFile journal;
    private final WrittenFiles written;
    private @Nullable Path earlier;

    /// @param out null for a folder under `qrc-results` that is named after the settings
    /// @param inputs the files that the run reads
    /// @param force whether files that qrc did not write, or that were edited since, may be replaced
    public ResultFolder(
            @Nullable Path out, String command, Map<String, Object> settings, List<Path> inputs, boolean force) {
        run = RunFile.of(command, settings);
        path = out != null ? out : Path.of("qrc-results", run.folderName());
        this.inputs = inputs;
        this.force = force;
        try {
            // Taking the lock makes a file, so a folder that is not ours is turned down first, and again once it is
            // held.
            stored();
            journal = new JournalFile(Disk.folder(path).resolve(JournalFile.NAME));
            try {
                written = claim();
            } catch (IOException | RuntimeException e) {
                journal.close();
                throw e;
            }
        } catch (IOException e) {
            throw Disk.unwritable(path, e);
        }
    }

    /// The run that the folder holds, if any, once it is sure that this one may follow it.
    private Optional<RunFile> stored() throws IOException {
        if (!Files.exists(path.resolve(RunFile.NAME))) {
            if (!force && Files.isDirectory(path) && holdsOtherFiles()) {
                throw refusal(
                        "this folder holds other files, which results could overwrite; choose another --out, or say --force");
            }
            return Optional.empty();
        }
        RunFile stored;
        try {
            stored = RunFile.read(path.resolve(RunFile.NAME));
        } catch (InputException e) {
            throw refusal(e.getMessage() + "; choose another --out");
        }
        Optional<String> difference = stored.isRefused() ? Optional.empty() : stored.difference(run);
        if (difference.isPresent()) {
            throw refusal(
                    "this folder holds a run with other settings (" + difference.get() + "); choose another --out");
        }
        return Optional.of(stored);
    }

    /// A run that is just starting has its lock and its list, and perhaps by now its run.json.
    private boolean holdsOtherFiles() throws IOException {
        return names(path).stream()
                .anyMatch(name -> !name.startsWith(".")
                        && !name.matches("run\\.json|revision-[\\d-]+")
                        && !name.equals(WrittenFiles.LIST)
                        && !(name.equals(JournalFile.NAME)
                                && path.resolve(name).toFile().length() == 0));
    }

    private static List<String> names(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.map(entry -> entry.getFileName().toString()).toList();
        }
    }

    private WrittenFiles claim() throws IOException {
        Optional<RunFile> stored = stored();
        if (stored.isPresent() && stored.get().revision() != run.revision()) {
            setAside(stored.get().revision());
        }
        var files = new WrittenFiles(path, inputs, force);
        files.requireOwn(Stream.concat(RESULTS.stream(), files.names().stream()).toList());
        for (Path folder : List.of(path, path.resolve("figures"))) {
            for (String name : Files.isDirectory(folder) ? names(folder) : List.<String>of()) {
                if (name.startsWith(".") && name.endsWith(Draft.SUFFIX)) {
                    Files.deleteIfExists(folder.resolve(name));
                }
            }
        }
        files.write(RunFile.NAME, bytes(run.text()));
        journal.load();
        return files;
    }

    /// Moves a run of another revision into a folder of its own. Its run.json goes last, so that after a kill the
    /// next run finishes the move.
    private void setAside(int revision) throws IOException {
        List<String> names = names(path).stream()
                .filter(name -> RESULTS.contains(name)
                        || name.matches("figures|matrix-\\p{XDigit}{8}\\.npy")
                        || name.equals(WrittenFiles.LIST))
                .toList();
        for (String name : names) {
            if (Disk.isAmong(path.resolve(name), inputs)) {
                throw Disk.isInput(path.resolve(name));
            }
        }
        Path aside = path.resolve("revision-" + revision);
        for (int copy = 2; Disk.exists(aside.resolve(RunFile.NAME)); copy++) {
            aside = path.resolve("revision-" + revision + "-" + copy);
        }
        Files.createDirectories(aside);
        for (String name : names) {
            Files.move(path.resolve(name), aside.resolve(name));
        }
        journal.moveTo(aside.resolve(JournalFile.NAME));
        Files.move(path.resolve(RunFile.NAME), aside.resolve(RunFile.NAME));
        earlier = aside;
    }

    private InputException refusal(String cause) {
        return new InputException(cause).at(path.toString());
    }

    public Path path() {
        return path;
    }

    public Journal journal() {
        return journal;
    }

    /// How many jobs were finished before this run.
    public int resumed() {
        return journal.resumed();
    }

    /// Where the files of a run with other numerics went, if there was one.
    public Optional<Path> earlier() {
        return Optional.ofNullable(earlier);
    }

    /// Writes the whole file or, if anything fails, none of it.
    public void write(String name, Disk.Content content) {
        try {
            written.write(name, content);
        } catch (IOException e) {
            throw Disk.unwritable(path.resolve(name), e);
        }
    }

    public void write(String name, String text) {
        write(name, bytes(text));
    }

    private static Disk.Content bytes(String text) {
        return out -> out.write(text.getBytes(StandardCharsets.UTF_8));
    }

    /// Leaves the folder to other settings, after a mistake in these that only simulating could show. Their run keeps
    /// the finished jobs that it has in common with this one.
    public void release() {
        if (written.names().equals(Set.of(RunFile.NAME))) {
            write(RunFile.NAME, run.refused().text());
        }
    }

    @Override
    public void close() {
        try (journal) {
            written.tidy();
        } catch (IOException e) {
            throw Disk.unwritable(path, e);
        }
    }
}
