package org.qrc4j.experiment;

import java.io.Serializable;
import java.util.List;

/// The result of a job that scores.
public record ScoreList(List<Score> scores, List<Prediction> predictions) implements Serializable {
    public ScoreList {
        scores = List.copyOf(scores);
        predictions = List.copyOf(predictions);
    }

    public ScoreList(List<Score> scores) {
        this(scores, List.of());
    }

    public static List<Score> joined(List<ScoreList> lists) {
        return lists.stream().flatMap(list -> list.scores.stream()).toList();
    }
}
