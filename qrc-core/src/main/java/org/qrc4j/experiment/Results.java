package org.qrc4j.experiment;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.qrc4j.InputException;
import org.qrc4j.task.Task;

/// What an experiment found.
public final class Results {
    private final Experiment experiment;
    private final List<Selection> selections;
    private final List<Score> scores;
    private final List<Prediction> predictions;
    private final ScoreTable table;
    private final List<Summary> summaries;

    Results(Experiment experiment, List<Selection> selections, ScoreList scored) {
        predictions = scored.predictions();
        this.experiment = experiment;
        this.selections = List.copyOf(selections);
        scores = Stream.concat(selections.stream().flatMap(Results::chosenValues), scored.scores().stream())
                .toList();
        table = new ScoreTable(scores);
        summaries = conditions()
                .flatMap(designs -> Summary.of(designs, table).stream())
                .toList();
    }

    private Stream<List<Selection>> conditions() {
        return selections.stream()
                .collect(Collectors.groupingBy(Selection::condition, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream();
    }

    private static Stream<Score> chosenValues(Selection selection) {
        return selection.chosen().selected().entrySet().stream()
                .map(setting -> new Score(
                        selection.condition().name(),
                        selection.design(),
                        selection.setup().reservoir().qubits(),
                        null,
                        setting.getKey(),
                        setting.getValue()));
    }

    /// What was run.
    public Experiment experiment() {
        return experiment;
    }

    /// One per condition and design.
    public List<Selection> selections() {
        return selections;
    }

    /// Every number, in a fixed order.
    public List<Score> scores() {
        return scores;
    }

    /// The scores as columns of equal length: one for each swept setting, then `design`, `seed`, `metric` and `value`.
    /// A score that belongs to no single reservoir has the seed null.
    public SequencedMap<String, List<@Nullable Object>> columns() {
        Map<String, Condition> conditions =
                experiment.sweep().points().stream().collect(Collectors.toMap(Condition::name, point -> point));
        SequencedMap<String, List<@Nullable Object>> columns = new LinkedHashMap<>();
        experiment
                .sweep()
                .axes()
                .keySet()
                .forEach(name -> columns.put(
                        name,
                        column(score -> conditions
                                .getOrDefault(score.condition(), Condition.NONE)
                                .values()
                                .get(name))));
        columns.put("design", column(Score::design));
        columns.put("seed", column(Score::seed));
        columns.put("metric", column(Score::metric));
        columns.put("value", column(Score::value));
        return columns;
    }

    private List<@Nullable Object> column(Function<Score, @Nullable Object> cell) {
        return scores.stream().map(cell).toList();
    }

    /// Those of the first reservoir, for the tasks that show any.
    public List<Prediction> predictions() {
        return predictions;
    }

    public ScoreTable table() {
        return table;
    }

    /// By condition, task and design.
    public List<Summary> summaries() {
        return summaries;
    }

    /// By condition and design, for a further metric of `task`, such as `stm-total`.
    public List<Summary> summaries(Task task, String metric) {
        return conditions()
                .flatMap(designs -> Summary.of(designs, task, metric, table).stream())
                .toList();
    }

    /// By condition and task, the effect of one design over each of the others.
    public List<Summary> against(String design) {
        return selections.stream()
                .filter(selection -> selection.design().equals(design))
                .flatMap(own -> Summary.against(
                        own,
                        selections.stream()
                                .filter(other -> other.condition().equals(own.condition()))
                                .toList(),
                        table)
                        .stream())
                .toList();
    }

    /// The summary of one design and task, in the first condition.
    public Summary summary(String design, String task) {
        return summaries.stream()
                .filter(summary ->
                        summary.design().equals(design) && summary.task().name().equals(task))
                .findFirst()
                .orElseThrow(() -> new InputException(
                        "there is no result for design \"" + design + "\" on task \"" + task + "\""));
    }
}
