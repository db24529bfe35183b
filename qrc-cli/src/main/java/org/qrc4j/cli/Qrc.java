package org.qrc4j.cli;

import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.InvalidPathException;
import java.util.List;
import org.qrc4j.InputException;
import org.qrc4j.Resources;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/// The entry point. The exit status is 0 when done, 2 when the user's input is wrong, and 1 for anything else.
@Command(
        name = "qrc",
        description = "Quantum reservoir computing with engineered dissipation.",
        subcommands = {
            Compare.class,
            Simulate.class,
            Inspect.class,
            Reproduce.class,
            DesignCommand.class,
            ForecastCommand.class,
            Predict.class,
            Generate.class,
            Completion.class
        },
        mixinStandardHelpOptions = true,
        versionProvider = Qrc.Version.class,
        scope = CommandLine.ScopeType.INHERIT,
        sortOptions = false,
        sortSynopsis = false,
        abbreviateSynopsis = true,
        usageHelpWidth = 100)
public final class Qrc {
    static final int WRONG_INPUT = 2;
    static final int FAILED = 1;

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"qrc " + Resources.version()};
        }
    }

    private Qrc() {}

    public static void main(String[] arguments) {
        System.setProperty("java.awt.headless", "true");
        System.exit(run(arguments));
    }

    /// Runs one command on the standard streams, and returns its exit status.
    public static int run(String[] arguments) {
        return run(
                new PrintWriter(System.out, true, StandardCharsets.UTF_8),
                new PrintWriter(System.err, true, StandardCharsets.UTF_8),
                arguments);
    }

    /// Runs one command, and returns its exit status.
    public static int run(PrintWriter out, PrintWriter err, String... arguments) {
        try {
            return new CommandLine(new Qrc())
                    .setOut(out)
                    .setErr(err)
                    .setExpandAtFiles(false)
                    .setParameterExceptionHandler((mistake, _) -> explain(mistake, err))
                    .setExecutionExceptionHandler((failure, _, _) -> explain(failure, err))
                    .execute(arguments);
        } catch (OutOfMemoryError _) {
            long most = Math.ceilDiv(Runtime.getRuntime().maxMemory(), 1 << 30);
            err.println("qrc: out of memory, of which Java may use about " + most
                    + " GB; allow more, as in QRC_JAVA_OPTIONS=-Xmx" + 2 * most + "g, and run the same command again");
            return FAILED;
        } finally {
            out.flush();
        }
    }

    private static String option(UnmatchedArgumentException mistake) {
        return mistake.getUnmatched().stream()
                .filter(word -> word.startsWith("--"))
                .map(word -> word.split("=", 2)[0])
                .findFirst()
                .orElse("");
    }

    /// The other commands that have the option which this one lacks.
    private static List<String> owners(UnmatchedArgumentException mistake) {
        CommandLine parent = mistake.getCommandLine().getParent();
        return parent == null
                ? List.of()
                : parent.getSubcommands().values().stream()
                        .filter(command -> command.getCommandSpec().optionsMap().containsKey(option(mistake)))
                        .map(CommandLine::getCommandName)
                        .toList();
    }

    private static int explain(Exception failure, PrintWriter err) {
        switch (failure) {
            case UnmatchedArgumentException mistake
            when !owners(mistake).isEmpty() -> {
                err.println("qrc: " + option(mistake) + " has no effect on "
                        + mistake.getCommandLine().getCommandName() + "; it belongs to "
                        + String.join(" and ", owners(mistake)) + ", so leave it out");
                return WRONG_INPUT;
            }
            case ParameterException mistake -> {
                err.println("qrc: " + mistake.getMessage());
                UnmatchedArgumentException.printSuggestions(mistake, err);
                err.println("See '" + mistake.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
                return WRONG_INPUT;
            }
            case InputException _, InvalidPathException _ -> {
                err.println("qrc: " + failure.getMessage());
                return WRONG_INPUT;
            }
            case UncheckedIOException _ ->
                err.println("qrc: " + failure.getMessage() + "; once that is mended, run the same command again");
            default -> {
                err.println("qrc: this is a fault in qrc, not in your input; please report it with the lines below");
                failure.printStackTrace(err);
            }
        }
        return FAILED;
    }
}
