package org.qrc4j.experiment;

import java.io.Serializable;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.qrc4j.InputException;
import org.qrc4j.Internal;
import org.qrc4j.Require;
import org.qrc4j.machine.Baselines;
import org.qrc4j.machine.Episode;
import org.qrc4j.machine.Machine;
import org.qrc4j.machine.QuantumMachine;
import org.qrc4j.measurement.Measurement;
import org.qrc4j.model.Baseline;
import org.qrc4j.model.Design;
import org.qrc4j.model.InitialState;
import org.qrc4j.model.Model;
import org.qrc4j.model.Reservoir;
import org.qrc4j.random.Rng;
import org.qrc4j.task.Memory;
import org.qrc4j.task.Narma;
import org.qrc4j.task.Protocol;
import org.qrc4j.task.Task;

/// Everything that a comparison holds fixed. The first design is the reference.
///
/// @param reservoir the qubits and their step
/// @param designs the couplings to compare, with the reference first
/// @param tasks what each is scored on
/// @param protocol the rows and the readout
/// @param autoWashout put further inputs before the protocol's washout until the start is forgotten
/// @param measurement how the features are estimated
/// @param matching how the designs' rates are rescaled to be comparable; null takes them as they are
/// @param noiseSeed picks the shot noise on each reservoir, and changes nothing else
public record Setup(
        Reservoir reservoir,
        List<Design> designs,
        List<Task> tasks,
        Protocol protocol,
        boolean autoWashout,
        Measurement measurement,
        @Nullable Matching matching,
        long noiseSeed)
        implements Serializable {
    /// The seven designs on stm and narma10, with the automatic washout and ridge.
    public static final Setup STANDARD = new Setup(
            Reservoir.STANDARD,
            Design.seven(),
            List.of(Memory.STM, Narma.NARMA10),
            Protocol.AUTO,
            true,
            Measurement.EXACT,
            null,
            0);

    public Setup {
        Require.between("noise_seed", noiseSeed, 0, Long.MAX_VALUE);
        designs = List.copyOf(designs);
        tasks = List.copyOf(tasks);
        Require.distinct(
                "designs",
                designs.stream()
                        .map(d -> d.seed() == null ? d.label() : d.label() + "-" + d.seed())
                        .toList());
        Require.distinct("tasks", tasks.stream().map(Task::name).toList());
    }

    /// With another reservoir.
    public Setup withReservoir(Reservoir value) {
        return new Setup(value, designs, tasks, protocol, autoWashout, measurement, matching, noiseSeed);
    }

    /// With these designs, of which the first is the reference.
    public Setup withDesigns(List<Design> value) {
        return new Setup(reservoir, value, tasks, protocol, autoWashout, measurement, matching, noiseSeed);
    }

    /// The same for designs that are given one by one.
    public Setup withDesigns(Design... value) {
        return withDesigns(List.of(value));
    }

    /// With these tasks, of which the first decides any selection.
    public Setup withTasks(Task... value) {
        return new Setup(reservoir, designs, List.of(value), protocol, autoWashout, measurement, matching, noiseSeed);
    }

    /// A washout that was chosen before stays, unless `value` chooses another.
    public Setup withProtocol(Protocol value) {
        Protocol kept =
                protocol.washoutGiven() && !value.washoutGiven() ? value.withWashout(protocol.washout()) : value;
        return new Setup(reservoir, designs, tasks, kept, autoWashout, measurement, matching, noiseSeed);
    }

    /// This many inputs of washout, with no probe of whether they are enough.
    public Setup withWashout(int value) {
        return new Setup(
                reservoir, designs, tasks, protocol.withWashout(value), false, measurement, matching, noiseSeed);
    }

    /// With features estimated in this way.
    public Setup withMeasurement(Measurement value) {
        return new Setup(reservoir, designs, tasks, protocol, autoWashout, value, matching, noiseSeed);
    }

    /// With the rates of each design scaled to meet a target.
    public Setup withMatching(Matching value) {
        return new Setup(reservoir, designs, tasks, protocol, autoWashout, measurement, value, noiseSeed);
    }

    /// With other shot noise on the same reservoirs and inputs.
    public Setup withNoiseSeed(long value) {
        return new Setup(reservoir, designs, tasks, protocol, autoWashout, measurement, matching, value);
    }

    /// Whether the score of a design on `task` can differ from one seed to the next.
    @Internal
    public boolean isDrawn(String label, Task task) {
        return task.isDrawn()
                || designs.stream()
                        .filter(design -> design.label().equals(label))
                        .anyMatch(design -> design.seed() != null
                                || (design.baseline() == null
                                        ? measurement.isNoisy()
                                                || !quantum(design, 0)
                                                        .models()
                                                        .equals(quantum(design, 1)
                                                                .models())
                                                || isRandom(
                                                        reservoir.under(design).initialState())
                                        : !machine(design, 0).equals(machine(design, 1))));
    }

    private static boolean isRandom(InitialState start) {
        return start == InitialState.Standard.HAAR
                || !(start instanceof InitialState.GivenState || start instanceof InitialState.Standard);
    }

    /// The machine that takes one row of the task's inputs, which may be a whole sample.
    @Internal
    public static Machine posed(Machine machine, Task task) {
        Episode episode = task.episode();
        return episode == null ? machine : episode.of(machine);
    }

    /// `model` with the virtual nodes that it has under `task`.
    @Internal
    public Model forTask(Model model, Task task) {
        return setsNodes() || task.virtualNodes() == 1 ? model : model.withVirtualNodes(task.virtualNodes());
    }

    private boolean setsNodes() {
        return Stream.concat(Stream.of(reservoir), designs.stream().map(reservoir::under))
                .anyMatch(each -> each.virtualNodes() != null || !each.step().isEmpty());
    }

    /// The reservoir of `seed` under a design that has qubits, as the measurement sees it.
    public QuantumMachine quantum(Design design, long seed) {
        return QuantumMachine.of(reservoir, design, seed, measurement);
    }

    /// The machine of any `design` on the reservoir of `seed`, before any matching. A baseline has its usual settings.
    public Machine machine(Design design, long seed) {
        return machine(design, seed, UnaryOperator.identity());
    }

    /// The same with the virtual nodes that it has under `task`.
    @Internal
    public Machine machine(Design design, long seed, Task task) {
        return machine(design, seed, model -> forTask(model, task));
    }

    private Machine machine(Design design, long seed, UnaryOperator<Model> change) {
        Baseline baseline = design.baseline();
        return baseline == null
                ? quantum(design, seed).map(change)
                : Baselines.named(baseline.kind())
                        .like(quantum(Design.NONE, seed).map(change), baseline.settings(), seed);
    }

    /// The rows and the readout that `task` gets on its machine.
    @Internal
    public Protocol protocol(Task task, Machine machine) {
        return machine instanceof QuantumMachine quantum
                ? protocol.forTask(
                        task,
                        posed(machine, task).features(),
                        reservoir.step().isEmpty()
                                && reservoir.copies() == 1
                                && quantum.model().readings() == task.virtualNodes(),
                        measurement.isNoisy())
                : protocol.forTask(task, posed(machine, task).features(), false, false);
    }

    /// The generator from which a task draws its inputs. It is the reference design's, so that all have the same.
    @Internal
    public Rng stream(long seed) {
        return reservoir.under(designs.getFirst()).stream(seed);
    }

    /// The designs' names in results, in order.
    public List<String> labels() {
        return designs.stream().map(Design::label).distinct().toList();
    }

    /// The design that stands for `label` on this reservoir, if there is one.
    @Internal
    public Optional<Design> design(String label, long seed) {
        return designs.stream()
                .filter(design -> design.appliesTo(seed) && design.label().equals(label))
                .min(Comparator.comparing(design -> design.seed() == null));
    }

    /// The same, where there has to be one.
    @Internal
    public Design requireDesign(String label, long seed) {
        return design(label, seed)
                .orElseThrow(() -> new InputException(
                        "design \"" + label + "\" is tied to other seeds than " + seed + "; choose one of those"));
    }
}
