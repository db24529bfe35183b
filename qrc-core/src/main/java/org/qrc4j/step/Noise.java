package org.qrc4j.step;

import java.util.List;
import java.util.SequencedMap;
import org.qrc4j.Names;
import org.qrc4j.operator.Axis;
import org.qrc4j.operator.Binding;
import org.qrc4j.operator.Formula;
import org.qrc4j.operator.Operator;
import org.qrc4j.operator.PauliSum;

/// A named channel, which acts on each site with the probability `p`.
public record Noise(NoiseKind process, List<Integer> sites, Formula p) implements Channel {
    /// What happens with that probability.
    public enum NoiseKind {
        /// |1⟩ decays to |0⟩.
        AMPLITUDE_DAMPING,
        /// Z is applied.
        DEPHASING,
        /// The site is replaced by the mixed state.
        DEPOLARISING;

        public static NoiseKind named(String name) {
            return Names.parse("channel", Names.plain(name).replace("izing", "ising"), NoiseKind.class);
        }
    }

    public Noise {
        sites = Channel.requireSites(sites);
        var _ = parameter(p);
    }

    private static Parameter parameter(Formula p) {
        return new Parameter("p", p, Parameter.Domain.FRACTION);
    }

    @Override
    public List<Parameter> parameters() {
        return List.of(parameter(p));
    }

    @Override
    public List<List<Operator>> kraus() {
        Parameter chance = parameter(p);
        return switch (process) {
            case AMPLITUDE_DAMPING ->
                onEachSite(
                        Operator.of(KetBra.ON_0).plus(Operator.of(chance.root(1, -1), KetBra.ON_1)),
                        Operator.of(chance.root(0, 1), KetBra.LOWER));
            case DEPHASING ->
                onEachSite(Operator.of(chance.root(1, -1), PauliSum.IDENTITY), pauli(chance.root(0, 1), Axis.Z));
            case DEPOLARISING ->
                onEachSite(
                        Operator.of(chance.root(1, -0.75), PauliSum.IDENTITY),
                        pauli(chance.root(0, 0.25), Axis.X),
                        pauli(chance.root(0, 0.25), Axis.Y),
                        pauli(chance.root(0, 0.25), Axis.Z));
        };
    }

    private static Operator pauli(Formula weight, Axis axis) {
        return Operator.of(weight, PauliSum.of(axis.on(0)));
    }

    @Override
    public Operation bound(Binding binding) {
        return new Noise(process, sites, binding.of(p));
    }

    @Override
    public SequencedMap<String, Object> settings() {
        return Operation.table("channel", Names.of(process), "on", sites, "p", p);
    }
}
