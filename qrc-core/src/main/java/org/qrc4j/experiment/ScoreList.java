package org.qrc4j.experiment;

import java.io.Serializable;
import java.util.List;

/// The result of a job that scores.
public record ScoreList(List<Score> scores) implements Serializable {
    public ScoreList {
        scores = List.copyOf(scores);
    }

    public static List<Score> joined(List<ScoreList> lists) {
        return lists.stream().flatMap(list -> list.scores.stream()).toList();
    }
}
