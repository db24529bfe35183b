package org.qrc4j.model;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.qrc4j.InputException;
import org.qrc4j.Internal;
import org.qrc4j.Require;
import org.qrc4j.operator.Binding;
import org.qrc4j.operator.Formula;
import org.qrc4j.operator.InputRange;
import org.qrc4j.operator.Observable;
import org.qrc4j.operator.Operator;
import org.qrc4j.operator.Pauli;
import org.qrc4j.operator.PauliSum;
import org.qrc4j.operator.Variables;
import org.qrc4j.step.Channel;
import org.qrc4j.step.Evolve;
import org.qrc4j.step.Gate;
import org.qrc4j.step.Operation;
import org.qrc4j.step.Parameter;
import org.qrc4j.step.Read;

/// An open system in which nothing is left to chance. Its `step` runs once per input, and each `evolve` in it follows
///
/// ```text
/// dρ/dt = −i[H, ρ] + Σ_k r_k (L_k ρ L_k† − ½{L_k†L_k, ρ}),   ħ = 1
/// ```
///
/// @param qubits the number of sites, N
/// @param hamiltonian H, in units of 1/time
/// @param jumps each L_k with its rate r_k
/// @param step the operations of one input, in order. If none of them reads, a reading is added at the end
/// @param observables what each reading gives, in order
/// @param background further jumps, which belong to the device. No budget counts them, and no match or search scales
/// them
public record Model(
        int qubits,
        Operator hamiltonian,
        List<Jump> jumps,
        List<Operation> step,
        List<Observable> observables,
        List<Jump> background)
        implements Serializable {
    /// The most qubits of a density matrix. A ket may have [Pauli#MAX_SITES].
    @Internal
    public static final int MAX_QUBITS = 13;

    @Internal
    public static final int MAX_OPERATIONS = 100_000;

    /// Beyond this, one input would take millions of products.
    @Internal
    public static final double MAX_PHASE = 1e7;

    /// Refuses parts that do not fit together.
    public Model {
        requireQubits(qubits);
        jumps = List.copyOf(jumps);
        observables = List.copyOf(observables);
        background = List.copyOf(background);
        step = withReading(requireStep(step, qubits));
        if (qubits > MAX_QUBITS && !(jumps.isEmpty() && background.isEmpty() && areUnitary(step))) {
            requireMixed(qubits, "loss, noise or a reset");
        }
        requireHamiltonian("hamiltonian", hamiltonian, qubits);
        jumps.forEach(jump -> requireSites("a jump", jump.operator().qubits(), qubits));
        background.forEach(
                jump -> requireSites("a background jump", jump.operator().qubits(), qubits));
        observables.forEach(observable -> requireSites(
                "an observable",
                observable instanceof Pauli string
                        ? string.qubits()
                        : observable.operator().qubits(),
                qubits));
        if (!(jumps.isEmpty() && background.isEmpty()) && !evolves(step)) {
            throw new InputException(
                    "jumps act only during an evolve, and the step has none; add one, or use the design none");
        }
    }

    /// With no background.
    public Model(
            int qubits,
            Operator hamiltonian,
            List<Jump> jumps,
            List<Operation> step,
            List<? extends Observable> observables) {
        this(qubits, hamiltonian, jumps, step, List.copyOf(observables), List.of());
    }

    /// The paper's kind of model: each input s is held for `dt` under H = `hamiltonian` + Σ_c s_c `drives[c]`, and
    /// then the standard observables are read.
    public static Model of(int qubits, PauliSum hamiltonian, List<PauliSum> drives, List<Jump> jumps, double dt) {
        return new Model(
                qubits,
                new Hamiltonian.Expression(hamiltonian, drives).driven(),
                jumps,
                Encoding.DRIVE.step(dt, 1),
                Observables.standard(qubits));
    }

    private static List<Operation> withReading(List<Operation> step) {
        if (step.stream().anyMatch(operation -> operation.readings() > 0)) {
            return step;
        }
        return Stream.concat(step.stream(), Stream.of(new Read())).toList();
    }

    /// The same with other jumps.
    public Model withJumps(List<Jump> value) {
        return new Model(qubits, hamiltonian, value, step, observables, background);
    }

    /// The same with another step.
    public Model withStep(List<Operation> value) {
        return new Model(qubits, hamiltonian, jumps, value, observables, background);
    }

    /// The same with other observables.
    public Model withObservables(List<? extends Observable> value) {
        return new Model(qubits, hamiltonian, jumps, step, List.copyOf(value), background);
    }

    /// The same with each named number and each previous feature replaced.
    @Internal
    public Model with(UnaryOperator<Formula> unknowns) {
        var binding = new Binding(0, InputRange.UNIT, unknowns);
        return new Model(
                qubits,
                binding.of(hamiltonian),
                jumps.stream().map(jump -> jump.bound(binding)).toList(),
                step.stream().map(operation -> operation.bound(binding)).toList(),
                observables,
                background.stream().map(jump -> jump.bound(binding)).toList());
    }

    /// The jumps, and then those of the background.
    public List<Jump> allJumps() {
        return background.isEmpty()
                ? jumps
                : Stream.concat(jumps.stream(), background.stream()).toList();
    }

    /// The Pauli strings in the observables, each once and without the identity.
    @Internal
    public List<Pauli> strings() {
        return observables.stream()
                .flatMap(observable -> observable instanceof Pauli string
                        ? Stream.of(string)
                        : observable.operator().terms().keySet().stream())
                .filter(string -> string.weight() > 0)
                .distinct()
                .toList();
    }

    /// The same with so many readings in each `evolve` that has any.
    public Model withVirtualNodes(int value) {
        Require.between("virtual_nodes", value, 1, Evolve.MAX_READINGS);
        return withStep(step.stream()
                .map(operation -> operation instanceof Evolve(Formula time, int readings) && readings > 0
                        ? new Evolve(time, value)
                        : operation)
                .toList());
    }

    /// Every rate but those of the background multiplied by `factor`.
    public Model withRatesTimes(double factor) {
        return withJumps(jumps.stream().map(jump -> jump.times(factor)).toList());
    }

    /// The same with `channel` after each reading.
    public Model withBackaction(Channel channel) {
        List<Operation> disturbed = new ArrayList<>();
        for (Operation operation : step) {
            int readings = operation.readings();
            Operation piece = readings > 1 && operation instanceof Evolve evolve
                    ? new Evolve(evolve.time().times(1.0 / readings), 1)
                    : operation;
            if (readings == 0) {
                disturbed.add(operation);
            }
            Collections.nCopies(readings, List.of(piece, channel)).forEach(disturbed::addAll);
        }
        return withStep(disturbed);
    }

    /// Every number that may follow the inputs or the previous features, named with its place.
    public List<Parameter> parameters() {
        List<Parameter> all = new ArrayList<>(coefficients("hamiltonian", hamiltonian));
        List<Jump> both = allJumps();
        for (int k = 0; k < both.size(); k++) {
            String name = k < jumps.size() ? "jump " + (k + 1) : "background jump " + (k + 1 - jumps.size());
            all.addAll(coefficients(name, both.get(k).operator()));
            all.add(new Parameter("the rate of " + name, both.get(k).rate().formula(), Parameter.Domain.NON_NEGATIVE));
        }
        for (int k = 0; k < step.size(); k++) {
            String place = place(step, k);
            step.get(k).parameters().forEach(parameter -> all.add(parameter.in(place)));
        }
        return all.stream()
                .filter(parameter -> !(parameter.formula() instanceof Formula.Literal))
                .toList();
    }

    private static List<Parameter> coefficients(String owner, Operator operator) {
        return operator.terms().keySet().stream()
                .map(weight -> new Parameter("a coefficient of " + owner, weight, Parameter.Domain.FINITE))
                .toList();
    }

    private static String place(List<Operation> step, int k) {
        return "operation " + (k + 1) + " ("
                + step.get(k).settings().firstEntry().getKey() + ")";
    }

    /// How many numbers one input has: at least one.
    public int channels() {
        return parameters().stream()
                .mapToInt(parameter -> parameter.formula().channels())
                .reduce(1, Math::max);
    }

    /// How many columns of the previous feature row it needs; 0 if it has no feedback.
    public int fedBack() {
        return parameters().stream()
                .mapToInt(parameter -> parameter.formula().fedBack())
                .reduce(0, Math::max);
    }

    /// How many times a step reads the observables.
    public int readings() {
        return step.stream().mapToInt(Operation::readings).sum();
    }

    /// The length of a feature row: all observables at the first reading, then all at the second, ….
    public int features() {
        return Math.multiplyExact(readings(), observables.size());
    }

    /// One name per feature: `X0`, …, or with several readings `X0@1`, ….
    public List<String> featureNames() {
        int count = observables.size();
        boolean once = readings() == 1;
        return IntStream.range(0, features())
                .mapToObj(j -> observables.get(j % count) + (once ? "" : "@" + (j / count + 1)))
                .toList();
    }

    /// The times of its `evolve` operations.
    @Internal
    public List<Formula> times() {
        return step.stream()
                .filter(Evolve.class::isInstance)
                .map(operation -> ((Evolve) operation).time())
                .toList();
    }

    /// Whether no variable enters the Hamiltonian, the jumps or the times.
    @Internal
    public boolean evolvesAlike() {
        return hamiltonian.isConstant()
                && times().stream().allMatch(Formula.Literal.class::isInstance)
                && allJumps().stream()
                        .allMatch(jump ->
                                jump.operator().isConstant() && jump.rate().formula() instanceof Formula.Literal);
    }

    /// For how long one step evolves.
    public double duration(Variables variables) {
        return times().stream().mapToDouble(time -> time.at(variables)).sum();
    }

    /// The operations that act in an instant.
    public List<Channel> instants() {
        return step.stream()
                .filter(Channel.class::isInstance)
                .map(Channel.class::cast)
                .toList();
    }

    /// A step's duration times the sum of the sizes of all terms, which no energy or rate of the model exceeds.
    @Internal
    public double phase() {
        double loss = allJumps().stream()
                .mapToDouble(jump -> jump.rate().formula().largest() * Math.pow(size(jump.operator()), 2))
                .sum();
        double energy = size(hamiltonian.map(a -> a.minus(PauliSum.IDENTITY.times(a.coefficient(Pauli.IDENTITY)))));
        return times().stream().mapToDouble(Formula::largest).sum() * (energy + loss);
    }

    private static double size(Operator operator) {
        return operator.terms().entrySet().stream()
                .mapToDouble(term -> term.getKey().largest() * term.getValue().size())
                .sum();
    }

    /// Refuses a step that would take too long.
    @Internal
    public static void requirePhase(double phase) {
        if (!(phase <= MAX_PHASE)) {
            throw new InputException(String.format(
                    Locale.ROOT,
                    "dt times the sum of the model's energies and rates must be at most 1e7, but is %.3g; shorten dt or check the units",
                    phase));
        }
    }

    static boolean evolves(List<Operation> step) {
        return step.stream().anyMatch(Evolve.class::isInstance);
    }

    static List<Operation> requireStep(List<Operation> step, int qubits) {
        Require.between("the number of operations in a step", step.size(), 1, MAX_OPERATIONS);
        Require.between(
                "the number of readings in a step",
                step.stream().mapToLong(Operation::readings).sum(),
                0,
                Evolve.MAX_READINGS);
        for (int k = 0; k < step.size(); k++) {
            if (step.get(k) instanceof Channel channel) {
                requireSites(place(step, k), Collections.max(channel.sites()) + 1, qubits);
            }
        }
        return List.copyOf(step);
    }

    static void requireQubits(int qubits) {
        Require.between("qubits", qubits, 1, Pauli.MAX_SITES);
    }

    /// Refuses more qubits than a density matrix may have, which `what` needs.
    @Internal
    public static void requireMixed(int qubits, String what) {
        if (qubits > MAX_QUBITS) {
            throw new InputException(String.format(
                    Locale.ROOT,
                    "qubits must be at most %d, but is %d: %s needs a density matrix, and one trajectory would need %.3g GB of memory."
                            + " Only a pure state under unitary steps may have up to %d",
                    MAX_QUBITS,
                    qubits,
                    what,
                    bytes(qubits) / 1e9,
                    Pauli.MAX_SITES));
        }
    }

    /// Whether it has no jumps and all its channels are unitary, so that a pure state stays pure and nothing is
    /// forgotten.
    @Internal
    public boolean isUnitary() {
        return allJumps().isEmpty() && areUnitary(step);
    }

    private static boolean areUnitary(List<Operation> step) {
        return step.stream()
                .allMatch(operation -> !(operation instanceof Channel channel)
                        || channel instanceof Gate
                        || channel.kraus().stream().allMatch(operators -> operators.size() == 1));
    }

    /// About the memory that one trajectory needs: six vectors of 4^N numbers.
    @Internal
    public static double bytes(int qubits) {
        return 6.0 * Double.BYTES * Math.pow(4, qubits);
    }

    static void requireHamiltonian(String field, Operator operator, int qubits) {
        requireSites(field, operator.qubits(), qubits);
        if (!operator.isHermitian()) {
            throw new InputException(field + " must be Hermitian, but is not; add the adjoint of each term");
        }
    }

    /// Refuses `field` if it needs more qubits than there are.
    @Internal
    public static void requireSites(String field, int needed, int qubits) {
        if (needed > qubits) {
            throw new InputException(field + " acts on site " + (needed - 1) + ", but with qubits = " + qubits
                    + " the sites are 0 to " + (qubits - 1));
        }
    }
}
