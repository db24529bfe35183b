package org.qrc4j.engine.pauli;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.qrc4j.engine.Change;
import org.qrc4j.model.Model;
import org.qrc4j.operator.Formula;
import org.qrc4j.operator.Variables;
import org.qrc4j.step.Evolve;

/// What a [BackwardSweep] differentiates by. It turns changes and named numbers into weighted maps, whose products
/// with the adjoint add up to their derivatives.
final class Sensitivity {
    /// The factor on a map, during one operation of a step.
    interface Share {
        Share ONE = (_, _) -> 1;

        double at(int operation, Variables variables);
    }

    /// A change of the generator, which adds to the derivative with the number `output`.
    record GeneratorTerm(Superoperator map, Share share, int output) {}

    private record ByInput(Change.Weight weight, int channels) implements Share {
        @Override
        public double at(int operation, Variables variables) {
            return weight.at(
                    IntStream.range(0, channels).mapToDouble(variables::input).toArray());
        }
    }

    private record ByWeight(Formula weight, Formula unknown) implements Share {
        @Override
        public double at(int operation, Variables variables) {
            return weight.slope(unknown, variables);
        }
    }

    /// A longer time is the same as every part of the generator larger.
    private record ByTime(Formula weight, int evolve, Formula time, Formula unknown) implements Share {
        @Override
        public double at(int operation, Variables variables) {
            double length = time.at(variables);
            return operation == evolve && length > 0
                    ? weight.at(variables) * time.slope(unknown, variables) / length
                    : 0;
        }
    }

    /// With its named numbers still in it.
    final Model model;
    private final List<Change> changes;

    Sensitivity(Model model, List<Change> changes) {
        this.model = model;
        this.changes = changes;
    }

    /// One for each change, and then one for each feature that is fed back.
    int outputs() {
        return changes.size() + model.fedBack();
    }

    /// The derivative that an unknown adds to, or −1 if none is wanted.
    int output(Formula unknown) {
        return switch (unknown) {
            case Formula.PreviousFeature(int column) -> changes.size() + column;
            case Formula.NamedNumber(String name, Formula _) -> changes.indexOf(Change.ofParameter(name));
            default -> -1;
        };
    }

    /// Those in `formula` whose derivative is wanted.
    Stream<Formula> unknowns(Formula formula) {
        return formula.unknowns().filter(unknown -> output(unknown) >= 0);
    }

    /// @param fedBack whether to give those of the features, which are needed at every step, or all the others
    List<GeneratorTerm> terms(boolean fedBack) {
        List<GeneratorTerm> terms = new ArrayList<>();
        for (int c = 0; c < changes.size(); c++) {
            Change change = changes.get(c);
            if (!(change instanceof Change.OfParameter)) {
                terms.add(new GeneratorTerm(
                        Superoperator.of(change),
                        change.weight().equals(Change.Weight.CONSTANT)
                                ? Share.ONE
                                : new ByInput(change.weight(), model.channels()),
                        c));
            }
        }
        for (Generator.Part part : Generator.parts(model)) {
            unknowns(part.weight())
                    .forEach(unknown -> add(terms, part, part.weight(), new ByWeight(part.weight(), unknown), unknown));
            for (int k = 0; k < model.step().size(); k++) {
                if (model.step().get(k) instanceof Evolve(Formula time, int _)) {
                    for (Formula unknown : unknowns(time).toList()) {
                        var share = new ByTime(part.weight(), k, time, unknown);
                        if (model.times().size() == 1) {
                            add(terms, part, part.weight().times(time), share, unknown);
                        } else {
                            terms.add(new GeneratorTerm(part.map(), share, output(unknown)));
                        }
                    }
                }
            }
        }
        return terms.stream()
                .filter(term -> (term.output >= changes.size()) == fedBack)
                .toList();
    }

    /// A share that is the same at every step goes into its map, since each other one needs a sum of its own.
    private void add(List<GeneratorTerm> terms, Generator.Part part, Formula follows, Share share, Formula unknown) {
        int evolve = share instanceof ByTime time ? time.evolve : 0;
        terms.add(
                follows.channels() + follows.fedBack() == 0
                        ? new GeneratorTerm(
                                part.map().times(share.at(evolve, Variables.all(0))), Share.ONE, output(unknown))
                        : new GeneratorTerm(part.map(), share, output(unknown)));
    }
}
