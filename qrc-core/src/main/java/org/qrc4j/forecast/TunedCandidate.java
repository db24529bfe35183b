package org.qrc4j.forecast;

import java.util.List;

/// A candidate with its ridges.
///
/// @param ridges one per readout; none for a base that stands alone
record TunedCandidate(Candidate candidate, List<Double> ridges) {}
