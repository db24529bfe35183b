package org.qrc4j.task;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.qrc4j.Names;

/// The tasks by name.
public final class Tasks {
    private static final Pattern NUMBERED = Pattern.compile("(narma|mg)-?(\\d{1,6})");

    private Tasks() {}

    /// `stm`, `parity`, `ipc`, `lorenz`, `vpt`, `equalisation`, `narma` with its order, or `mg` with its horizon.
    public static Task named(String name) {
        Matcher numbered = NUMBERED.matcher(Names.plain(name));
        if (numbered.matches()) {
            int number = Integer.parseInt(numbered.group(2));
            return numbered.group(1).equals("mg") ? new MackeyGlass(number) : new Narma(number, Narma.STANDARD_SCALE);
        }
        List<Task> tasks = List.of(
                Memory.STM,
                Narma.NARMA10,
                Parity.STANDARD,
                MackeyGlass.MG150,
                ProcessingCapacity.STANDARD,
                Lorenz.STANDARD,
                ValidTime.STANDARD,
                Equalisation.STANDARD);
        return tasks.stream()
                .filter(task -> task.name().equals(Names.plain(name).replace("ization", "isation")))
                .findFirst()
                .orElseThrow(() -> Names.unknown(
                        "task", name, tasks.stream().map(Task::name).toList()));
    }
}
