package org.qrc4j.paper;

import java.util.function.Consumer;

/// One study of Baumann et al. (arXiv:2608.14181).
///
/// @param seconds roughly how long it takes on two cores
/// @param body runs its jobs, and states its claims and figures
public record Study(String name, String question, int seconds, Consumer<Lab> body) {}
