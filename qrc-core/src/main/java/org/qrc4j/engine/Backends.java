package org.qrc4j.engine;

import java.util.Comparator;
import java.util.List;
import java.util.ServiceLoader;
import org.qrc4j.model.Model;

/// The installed back ends, and the choice among them.
public final class Backends {
    private static final List<Backend> ALL = ServiceLoader.load(Backend.class, Backend.class.getClassLoader()).stream()
            .map(ServiceLoader.Provider::get)
            .toList();

    private Backends() {}

    /// The width of the kernels' vectors on a processor that prefers this one. Tests set another.
    public static int vectorBits(int preferred) {
        return Integer.getInteger("qrc4j.vectorBits", Math.clamp(preferred, 128, 512));
    }

    public static Backend cheapest(Model model) {
        return cheapest(Backend.class, model);
    }

    /// The cheapest but `excluded`, for the states that this one cannot hold.
    public static Backend beside(Backend excluded, Model model) {
        return ALL.stream()
                .filter(backend -> backend.getClass() != excluded.getClass())
                .min(Comparator.comparingDouble(backend -> backend.seconds(model)))
                .orElseThrow();
    }

    public static Backend.Analytic analytic(Model model) {
        return cheapest(Backend.Analytic.class, model);
    }

    private static <B extends Backend> B cheapest(Class<B> kind, Model model) {
        return ALL.stream()
                .filter(kind::isInstance)
                .map(kind::cast)
                .min(Comparator.comparingDouble(backend -> backend.seconds(model)))
                .orElseThrow(() -> new IllegalStateException(
                        "no back end is installed; a merged jar must keep META-INF/services of qrc-core"));
    }
}
