package org.qrc4j.io.codec;

import java.util.List;
import org.qrc4j.experiment.Experiment;
import org.qrc4j.model.Design;
import org.qrc4j.model.Family;

/// What an experiment file is read for, which decides the settings that it may leave out.
@SuppressWarnings("ImmutableEnumChecker")
public enum Purpose {
    /// Scores on many reservoirs, by default of the seven families.
    COMPARE(Design.seven(), Experiment.STANDARD_RESERVOIRS),
    /// The dynamics of the first reservoir, by default under the seven families.
    INSPECT(Design.seven(), Experiment.STANDARD_RESERVOIRS),
    /// One reservoir under one design.
    SIMULATE(List.of(Design.of(Family.LOCAL)), Experiment.STANDARD_RESERVOIRS),
    /// A search, which alone takes the table `[search]`.
    DESIGN(List.of(Design.of(Family.LOCAL), Design.of(Family.COLLECTIVE)), 8);

    final List<String> designs;
    final int reservoirs;

    /// Whether it scores tasks on many reservoirs, or else looks at the first.
    boolean scores() {
        return this == COMPARE || this == DESIGN;
    }

    Purpose(List<Design> designs, int reservoirs) {
        this.designs = designs.stream().map(Design::name).toList();
        this.reservoirs = reservoirs;
    }
}
