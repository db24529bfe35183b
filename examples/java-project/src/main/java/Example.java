import org.qrc4j.experiment.Experiment;
import org.qrc4j.experiment.Setup;
import org.qrc4j.model.Design;
import org.qrc4j.model.Family;
import org.qrc4j.task.Memory;

/// The paper's headline: the memory of local and of collective loss.
public final class Example {
    private Example() {}

    public static void main(String[] arguments) {
        Setup setup = Setup.STANDARD
                .withDesigns(Design.of(Family.LOCAL), Design.of(Family.COLLECTIVE))
                .withTasks(Memory.STM)
                .withWashout(200);
        for (var summary : Experiment.of(setup).run().summaries()) {
            System.out.printf("%s %.3f%n", summary.design(), summary.estimate().mean());
        }
    }
}
