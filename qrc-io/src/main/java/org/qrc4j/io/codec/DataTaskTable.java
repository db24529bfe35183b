package org.qrc4j.io.codec;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.qrc4j.InputException;
import org.qrc4j.Require;
import org.qrc4j.algebra.ComplexMatrix;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.io.disk.NpyReader;
import org.qrc4j.io.series.DataTable;
import org.qrc4j.model.State;
import org.qrc4j.operator.Formula;
import org.qrc4j.operator.InputRange;
import org.qrc4j.task.DataTask;
import org.qrc4j.task.Dataset;
import org.qrc4j.task.Task;

/// Reads a `[tasks.NAME]` that names the user's own data.
final class DataTaskTable {
    private static final List<String> KEYS = List.of(
            "inputs",
            "targets",
            "kind",
            "input_columns",
            "target_columns",
            "states",
            "window",
            "horizon",
            "read",
            "scale");

    private enum TaskKind {
        REGRESSION,
        CLASSIFICATION
    }

    private enum StepsRead {
        ALL,
        LAST
    }

    private final Section table;
    private final MatrixFiles files;
    private final boolean classifies;

    private DataTaskTable(Section table, MatrixFiles files) {
        this.table = table;
        this.files = files;
        classifies = table.get("kind", "regression").choice(TaskKind.class) == TaskKind.CLASSIFICATION;
    }

    static Task read(String name, Section table, InputRange range, MatrixFiles files) {
        var reader = new DataTaskTable(table.allow(KEYS), files);

        List<Integer> counts = Stream.of("window", "horizon")
                .map(key -> table.find(key).map(Value::integer).orElse(0))
                .toList();
        boolean scaled = table.find("scale").map(Value::flag).orElse(false);
        return files.task(
                List.of(name, table.resolved(), counts, range),
                () -> new DataTask(name, reader.dataset(), scaled ? null : range, false));
    }

    private Dataset dataset() {
        if (table.has("horizon")) {
            table.forbid("cannot go with horizon, which takes the targets from the inputs", "targets", "states");
            Require.that(!classifies, "kind", "regression under a horizon", "classification");
        } else if (!table.has("targets")) {
            throw table.mistake(
                    "this table also needs the key targets, or horizon to predict the inputs so many rows ahead");
        }
        if (!table.has("inputs")) {
            table.needed("states");
            table.forbid("has no effect without inputs", "input_columns", "window", "scale");
        }
        Matrix states = table.find("states").map(v -> v.use(this::states)).orElse(null);
        Dataset data = table.has("inputs")
                ? table.needed("inputs").use(this::inputs)
                : Dataset.samples(
                        Matrix.zero(Objects.requireNonNull(states).rows(), 0), 1, Matrix.zero(states.rows(), 0));
        data = table.has("horizon")
                ? table.apply(data, "horizon", this::ahead)
                : table.apply(data, "targets", this::withTargets);
        data = table.apply(data, "window", (d, v) -> d.windows(v.integer()));
        if (states != null) {
            data = table.apply(data, "states", (d, _) -> d.withStates(states));
        }
        return table.apply(data, "read", (d, v) -> v.choice(StepsRead.class) == StepsRead.LAST ? d.readAtTheEnd() : d);
    }

    private List<Integer> chosen(String key, DataTable from) {
        return table.find(key)
                .map(v -> v.use(_ -> from.find(v.list(Value::text))))
                .orElse(List.of());
    }

    private boolean sharesFile() {
        return table.has("inputs")
                && table.has("targets")
                && table.needed("inputs").text().equals(table.needed("targets").text());
    }

    /// With no targets yet.
    private Dataset inputs(Value name) {
        Path file = files.use(name.text());
        NpyReader array = DataTable.array(file).orElse(null);
        if (array != null && (array.depth() > 0 || !(table.has("input_columns") || sharesFile()))) {
            table.forbid("picks columns of a table, but these inputs are samples", "input_columns");
            Matrix values = numbers(array);
            Matrix none = Matrix.zero(values.rows(), 0);
            return array.depth() == 0
                    ? Dataset.stream(values, none)
                    : Dataset.samples(values, array.columns() / array.depth(), none);
        }
        var from = new DataTable(file);
        if (sharesFile() && !table.has("target_columns")) {
            throw new InputException("inputs and targets are in one file, so say which are the target_columns");
        }
        List<Integer> columns = table.has("input_columns")
                ? chosen("input_columns", from)
                : from.others(sharesFile() ? chosen("target_columns", from) : List.of(), false);
        Require.between("the number of input columns", columns.size(), 1, Formula.MAX_CHANNELS);
        Matrix values = from.numbers(columns);
        return Dataset.stream(values, Matrix.zero(values.rows(), 0));
    }

    private static Matrix numbers(NpyReader array) {
        Require.between("the number of entries", array.rows() * array.columns(), 1, Dataset.MAX_VALUES);
        return Matrix.of((int) array.rows(), array.columns(), array::real);
    }

    private Dataset ahead(Dataset data, Value horizon) {
        Require.that(data.episode() == null, "the inputs under a horizon", "one stream", "samples");
        int rows = data.inputs().rows();
        Require.between("horizon", horizon.integer(), 1, rows - 1L);
        Matrix later = data.inputs();
        if (table.has("target_columns")) {
            var from = new DataTable(files.path(table.needed("inputs").text()));
            later = from.numbers(chosen("target_columns", from));
        }
        return Dataset.stream(
                data.inputs().rows(0, rows - horizon.integer()), later.rows(horizon.integer(), later.rows()));
    }

    private Dataset withTargets(Dataset data, Value name) {
        Path file = files.use(name.text());
        NpyReader array =
                DataTable.array(file).filter(_ -> !table.has("target_columns")).orElse(null);
        if (array != null) {
            Require.that(
                    array.depth() == 0,
                    "the targets",
                    "a vector or a matrix, with one row per sample",
                    "of three dimensions");
            Matrix values = numbers(array);
            requireLabels(values.columns());
            return classifies ? data.withLabels(DataTable.labels(values.column(0))) : data.withTargets(values);
        }
        Optional<List<String>> words =
                classifies && !table.has("target_columns") ? DataTable.words(file) : Optional.empty();
        if (words.isPresent()) {
            return data.withLabels(words.get());
        }
        var from = new DataTable(file);
        List<Integer> columns =
                table.has("target_columns") ? chosen("target_columns", from) : from.others(List.of(), classifies);
        Require.between("the number of target columns", columns.size(), 1, Dataset.MAX_CLASSES);
        requireLabels(columns.size());
        return classifies ? data.withLabels(from.labels(columns.getFirst())) : data.withTargets(from.numbers(columns));
    }

    private void requireLabels(int columns) {
        if (classifies && columns != 1) {
            throw new InputException("the classes must stand in one column, but there are " + columns
                    + "; name it in target_columns, or save each row's class");
        }
    }

    /// Kets as samples × 2^k, or density matrices as samples × 2^k × 2^k.
    private Matrix states(Value name) {
        NpyReader array = DataTable.array(files.use(name.text()))
                .orElseThrow(() -> new InputException("states must be a .npy file"));
        int size = array.depth() == 0 ? array.columns() : array.depth();
        Require.that(
                size > 1 && Integer.bitCount(size) == 1 && array.columns() == size * Math.max(1, array.depth()),
                "the shape of the states",
                "samples x 2^k for kets, or samples x 2^k x 2^k",
                "another");
        Require.between("samples x 4^k", array.rows() * size * size, 1, Dataset.MAX_VALUES);
        int across = array.columns() / size;
        return Matrix.ofRows((int) array.rows(), size * size, k -> {
            try {
                State state = new RoundedMatrix(
                                ComplexMatrix.of(size, across, (i, j) -> array.get(k, i * across + j)),
                                array.precision(),
                                "the state")
                        .state();
                return IntStream.range(0, size * size)
                        .mapToDouble(state::expectation)
                        .toArray();
            } catch (InputException e) {
                throw new InputException("sample " + (k + 1) + ": " + e.getMessage());
            }
        });
    }
}
