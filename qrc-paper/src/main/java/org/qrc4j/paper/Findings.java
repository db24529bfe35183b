package org.qrc4j.paper;

import java.util.List;
import org.qrc4j.experiment.Score;

/// What one study found.
///
/// @param controls the gain in memory of collective over local loss, per seed, under each control that the study
/// applied
public record Findings(
        Study study,
        List<Score> scores,
        List<Claim> claims,
        List<Figure> figures,
        List<String> caveats,
        List<Figure.FigureData> controls) {
    public boolean holds() {
        return claims.stream().allMatch(Claim::holds);
    }
}
