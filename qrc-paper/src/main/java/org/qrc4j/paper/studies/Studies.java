package org.qrc4j.paper.studies;

import java.util.List;
import org.qrc4j.Names;
import org.qrc4j.paper.Study;

/// The paper's studies, in its order.
public final class Studies {
    public static final List<Study> ALL = List.of(
            TaskMap.STUDY,
            RidgeControl.STUDY,
            FiniteSize.STUDY,
            Convergence.STUDY,
            Washout.STUDY,
            Hamiltonians.STUDY,
            ResetEncoding.STUDY,
            PhaseDirection.STUDY,
            Orientation.STUDY,
            ActivityMatch.STUDY,
            GapMatch.STUDY,
            OperatingPoint.STUDY,
            Strength.STUDY,
            Profiles.STUDY,
            ProfileFamily.STUDY,
            Sampling.STUDY,
            SlowModes.STUDY,
            ResponseStudy.STUDY,
            Interpolation.STUDY,
            Dephasing.STUDY);

    /// The most that any study simulates.
    public static final int MOST_QUBITS = 8;

    private Studies() {}

    public static Study named(String name) {
        return ALL.stream()
                .filter(study -> study.name().equals(Names.plain(name)))
                .findFirst()
                .orElseThrow(() -> Names.unknown(
                        "study", name, ALL.stream().map(Study::name).toList()));
    }
}
