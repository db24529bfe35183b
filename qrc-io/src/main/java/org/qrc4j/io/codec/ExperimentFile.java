package org.qrc4j.io.codec;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.qrc4j.InputException;
import org.qrc4j.Internal;
import org.qrc4j.Names;
import org.qrc4j.Require;
import org.qrc4j.Sha256;
import org.qrc4j.design.Designer;
import org.qrc4j.design.Search;
import org.qrc4j.experiment.Condition;
import org.qrc4j.experiment.Experiment;
import org.qrc4j.experiment.Grid;
import org.qrc4j.experiment.Setup;
import org.qrc4j.io.disk.Disk;
import org.qrc4j.model.Design;
import org.qrc4j.task.Memory;

/// An experiment file, with the command's options laid over it.
public final class ExperimentFile {
    /// Room for the designs of several thousand reservoirs.
    private static final long MAX_BYTES = 32 << 20;

    private static final List<String> TABLES = List.of(
            ParameterTable.NAME,
            "reservoir",
            "designs",
            "protocol",
            "tasks",
            "measurement",
            "match",
            "sweep",
            "select",
            "search");
    private static final List<String> SEED_KEYS = List.of("reservoirs", "seed", "seeds");

    static final List<String> PROTOCOL_KEYS = Stream.of(SetupTables.PROTOCOL_KEYS, SEED_KEYS, List.of("tasks"))
            .flatMap(List::stream)
            .toList();

    private final @Nullable Path file;
    private final Arguments arguments;
    private final Map<Condition, Map<String, ?>> cases = new HashMap<>();
    private final double bytes;
    private final Section root;
    private final MatrixFiles inputs;
    private final List<Variation> variations = new ArrayList<>();
    private final Experiment experiment;
    private final Set<String> given = new HashSet<>();

    /// @param file null for the defaults alone
    /// @param options the values of the options that were given, by name without dashes
    public ExperimentFile(@Nullable Path file, Map<String, String> options, Purpose purpose) {
        this(file, options, Arguments.NONE, purpose);
    }

    /// The same with a program's `arguments` laid over the file, and the options over both.
    @Internal
    public ExperimentFile(@Nullable Path file, Map<String, ?> options, Arguments arguments, Purpose purpose) {
        this.file = file;
        this.arguments = arguments;
        root = (file == null ? new Section("", "the options") : parse(file)).allow(TABLES);
        inputs = new MatrixFiles(file == null ? Path.of("") : file.resolveSibling(""), arguments.files());
        arguments.layOver(arguments.settings(), root, TABLES);
        Section asWritten = root.copy();
        root.section("reservoir").allow(ReservoirTable.KEYS);
        root.section("measurement").allow(MeasurementTable.KEYS);
        root.find("match").ifPresent(match -> match.table().allow(SetupTables.MATCH_KEYS));
        Section protocol = root.section("protocol").allow(PROTOCOL_KEYS);
        Set<String> written = Set.copyOf(root.section("designs").entries().keySet());
        given.addAll(root.section("reservoir").entries().keySet());
        if (!written.isEmpty() || options.containsKey("designs")) {
            given.add("designs");
        }
        if (!root.section("measurement").entries().isEmpty()) {
            given.add("measurement");
        }
        if (purpose == Purpose.DESIGN) {
            root.section("search").allow(SearchTable.KEYS);
        } else {
            root.forbid("has no effect here; it belongs to qrc design", "search");
        }
        if (purpose.scores()) {
            requireUsedTasks(options);
        }
        override(options, purpose);
        boolean seedsGiven = SEED_KEYS.stream().anyMatch(protocol::has);
        List<Long> seeds = seeds(protocol, purpose);
        if (!purpose.scores() && options.containsKey("seeds") && seeds.size() > 1) {
            throw new InputException("this command runs one reservoir, so further seeds would have no effect; give one")
                    .at("--seeds");
        }
        Section select = root.section("select");
        if (select.entries().keySet().stream().allMatch(SEED_KEYS::contains)) {
            select.forbid("has no effect, since [select] lists no setting to choose", "reservoirs", "seeds");
        }
        boolean judgesGiven = SEED_KEYS.stream().anyMatch(select::has);
        List<Long> validationSeeds = validationSeeds(select, seeds);
        var own = new Grid(arguments.axes());
        List<Condition> points = own.points();
        IntStream.range(0, arguments.cases().size())
                .forEach(k -> cases.put(points.get(k), arguments.cases().get(k)));
        Grid sweep = grid(own, root.section("sweep"), options.keySet(), written);
        Grid candidates = grid(Grid.NONE, select, options.keySet(), written);
        root.remove("sweep");
        root.remove("select");
        Function<Condition, Setup> setups = point -> SetupTables.read(tablesAt(point), point, inputs);
        // Where nothing is drawn, every seed would give the same numbers.
        boolean drawn = sweep.points().stream()
                .flatMap(point -> candidates.points().stream().map(point::with))
                .map(setups)
                .anyMatch(setup -> setup.tasks().stream()
                        .anyMatch(task -> setup.labels().stream().anyMatch(label -> setup.isDrawn(label, task))));
        ParameterTable.requireUsed(asWritten);
        experiment = new Experiment(
                setups,
                drawn || seedsGiven ? seeds : seeds.subList(0, 1),
                sweep,
                candidates,
                drawn || judgesGiven ? validationSeeds : validationSeeds.subList(0, 1));
        bytes = purpose == Purpose.INSPECT ? experiment.checkInspection() : experiment.check();
    }

    /// A table for a task that neither the file nor an option names would have no effect.
    private void requireUsedTasks(Map<String, ?> options) {
        Set<String> used = new HashSet<>();
        Section tables = root.section("tasks");
        Stream.of(
                        root.section("protocol")
                                .find("tasks")
                                .orElse(new Value(
                                        "tasks", "the defaults", TaskTables.defaults(tables, Setup.STANDARD.tasks()))),
                        option("tasks", Objects.requireNonNullElse(options.get("tasks"), "")))
                .forEach(names -> used.addAll(names.list(name -> TaskTables.name(name.text(), tables))));
        tables.entries().forEach((name, table) -> {
            if (!used.contains(table.use(_ -> TaskTables.name(name, tables)))) {
                throw table.mistake(name + " has settings, but is not among the tasks; add it to [protocol]");
            }
        });
    }

    /// About the memory that the experiment needs, with one job at a time.
    @Internal
    public double bytes() {
        return bytes;
    }

    /// The file itself, and the matrices and data that it names.
    public List<Path> files() {
        return Stream.concat(
                        Stream.ofNullable(file),
                        inputs.digests().keySet().stream().map(inputs::path))
                .toList();
    }

    /// The experiment that it describes.
    public Experiment experiment() {
        return experiment;
    }

    /// The one set-up of a `command` that takes no sweep.
    public Setup single(String command) {
        if (!variations.isEmpty()) {
            throw new InputException(command + " runs one setting; remove [sweep] and [select] from the file");
        }
        return experiment.setup(Condition.NONE);
    }

    /// The table `[search]`, of a file that was read for a design.
    public Search search() {
        return search(tablesAt(Condition.NONE));
    }

    private Search search(Section tables) {
        return SearchTable.read(tables, single("design").reservoir(), given.contains("measurement"), inputs);
    }

    /// Whether the user, and not a default, set this key of `[reservoir]`, or chose the `designs`.
    @Internal
    public boolean gives(String key) {
        return given.contains(key);
    }

    /// Where a matrix file that it names lies.
    @Internal
    public Path path(String name) {
        return inputs.path(name);
    }

    /// The names under `[parameters]`.
    @Internal
    public Set<String> parameters() {
        return Stream.concat(ParameterTable.entries(root).keySet().stream(), arguments.axes().keySet().stream())
                .collect(Collectors.toSet());
    }

    /// The parameters that these `texts` use.
    @Internal
    public Set<String> parametersOf(Stream<String> texts) {
        return ParameterTable.usedBy(texts, ParameterTable.entries(root));
    }

    /// The SHA-256 of such a file, or nothing for a name that is no file's.
    @Internal
    public String digest(String name) {
        return inputs.digests().getOrDefault(name, "");
    }

    /// Every setting, defaults included, under the keys of an experiment file. Two runs with equal settings
    /// give equal results.
    public Map<String, Object> settings() {
        Condition first = experiment
                .sweep()
                .points()
                .getFirst()
                .with(experiment.candidates().points().getFirst());
        Section tables = tablesAt(first);
        SetupTables.read(tables, first, inputs);
        if (tables.has("search")) {
            Search search = search(tables);
            // It changes the result, though no key of the file holds it.
            tables.section("search").get("shots", search.shots());
        }
        Section protocol = tables.section("protocol");
        SEED_KEYS.forEach(protocol::remove);
        protocol.get("seeds", experiment.seeds());
        Map<String, Object> settings = tables.resolved();
        // Tables compare without regard to order, but the order of designs and of settings shapes the results.
        settings.put(
                "order",
                Stream.concat(
                                tables.section("designs").entries().keySet().stream(),
                                variations.stream().map(Variation::name))
                        .toList());
        settings.put("sweep", experiment.sweep().axes());
        if (!experiment.candidates().axes().isEmpty()) {
            Map<String, Object> select =
                    new LinkedHashMap<>(experiment.candidates().axes());
            select.put("seeds", experiment.validationSeeds());
            settings.put("select", select);
        }
        if (!cases.isEmpty()) {
            settings.put("cases", Sha256.of(Codec.JSON.writeValueAsBytes(arguments.cases())));
        }
        settings.put("sha256", inputs.digests());
        return settings;
    }

    private Section tablesAt(Condition point) {
        Section tables = root.copy();
        Map<String, Object> own = new HashMap<>(point.values());
        own.keySet().retainAll(arguments.axes().keySet());
        arguments.layOver(cases.getOrDefault(new Condition(own), Map.of()), tables, TABLES);
        variations.forEach(variation -> variation.apply(tables, point));
        return tables;
    }

    private static Section parse(Path file) {
        try {
            if (Files.size(file) > MAX_BYTES) {
                throw new InputException("an experiment file may have at most 32 MB; put large operators in .npy files")
                        .at(file.toString());
            }
            String text = Files.readString(file).replaceFirst("^\uFEFF", "");
            Section root = Section.parse(text, file.toString());
            FormatOne.designFile(text, root);
            return root;
        } catch (IOException e) {
            throw Disk.unreadable(file, e);
        } catch (StackOverflowError _) {
            throw new InputException("its lists or tables are nested too deeply").at(file.toString());
        }
    }

    private void override(Map<String, ?> options, Purpose purpose) {
        Section protocol = root.section("protocol");
        if (options.containsKey("seeds")) {
            SEED_KEYS.forEach(protocol::remove);
        } else if (!Collections.disjoint(options.keySet(), SEED_KEYS)) {
            protocol.remove("seeds");
        }
        options.forEach((key, text) -> {
            Value value = option(key, text);
            switch (key) {
                case "designs" -> choose(value);
                case "qubits" -> root.section("reservoir").put(key, value);
                default ->
                    root.section(SearchTable.KEYS.contains(key) ? "search" : "protocol")
                            .put(key, value);
            }
        });
        if (purpose == Purpose.SIMULATE
                && !options.containsKey("designs")
                && root.section("designs").entries().keySet().stream()
                        .anyMatch(name -> name.matches(Designer.NAME + "(-\\d+)?"))) {
            // The file of a search also holds what the design was compared with.
            choose(new Value("designs", "the defaults", Designer.NAME));
        }
        if (root.section("designs").entries().isEmpty()) {
            choose(new Value("designs", "the defaults", evolves() ? purpose.designs : List.of(Design.NONE.name())));
        }
        if (purpose == Purpose.DESIGN) {
            protocol.get("tasks", TaskTables.defaults(root.section("tasks"), List.of(Memory.STM)));
        }
    }

    private Value option(String key, Object value) {
        return arguments.equals(Arguments.NONE) ? new Value(key, "--" + key, value) : arguments.value(key, value);
    }

    /// Whether jumps can act. A step that is swept is taken to evolve.
    private boolean evolves() {
        return root.copy()
                .section("reservoir")
                .find("step")
                .map(step -> step.list().stream()
                        .anyMatch(operation -> operation.isTable()
                                && operation.table().entries().keySet().stream()
                                        .map(Section::plain)
                                        .anyMatch("evolve"::equals)))
                .orElse(true);
    }

    /// Keeps the named designs, in that order: the file's own where it has them, and else presets.
    private void choose(Value names) {
        Section designs = root.section("designs");
        Map<String, Value> chosen = new LinkedHashMap<>();
        List<String> wanted = names.list(Value::text);
        names.use(_ ->
                Require.distinct("designs", wanted.stream().map(Names::plain).toList()));
        for (String name : wanted) {
            List<Value> own = designs.entries().values().stream()
                    .filter(entry -> isCalled(entry, name))
                    .toList();
            own.forEach(entry -> chosen.put(entry.name(), entry));
            if (own.isEmpty()) {
                List<String> known = Stream.concat(designs.entries().keySet().stream(), DesignTable.PRESETS.stream())
                        .distinct()
                        .toList();
                String preset = Names.plain(name);
                if (!known.contains(preset)) {
                    throw names.mistake(Names.unknown("design", name, known).getMessage());
                }
                chosen.put(preset, designs.get(preset, new Section("designs." + preset, "the design " + preset)));
            }
        }
        designs.replaceAll(chosen);
    }

    private static boolean isCalled(Value design, String name) {
        String own = Names.plain(design.name());
        return own.equals(Names.plain(name))
                || design.table()
                        .allow(Stream.concat(DesignTable.KEYS.stream(), DesignTable.OWN_TABLES.stream())
                                .toList())
                        .find("seed")
                        .map(seed -> own.equals(Names.plain(name) + "-" + seed.whole()))
                        .orElse(false);
    }

    private static List<Long> seeds(Section protocol, Purpose purpose) {
        if (protocol.has("seeds")) {
            protocol.forbid("cannot go with seeds, which names the reservoirs itself", "reservoirs", "seed");
            return explicit(protocol.get("seeds", ""));
        }
        long entropy = protocol.get("seed", Experiment.STANDARD_ENTROPY).use(ExperimentFile::seed);
        return protocol.get("reservoirs", purpose.reservoirs).use(v -> Experiment.seeds(entropy, v.integer()));
    }

    private static List<Long> validationSeeds(Section select, List<Long> scored) {
        List<Long> seeds = select.has("seeds")
                ? explicit(select.get("seeds", ""))
                : select.get("reservoirs", Experiment.STANDARD_VALIDATION_RESERVOIRS)
                        .use(v -> Experiment.validationSeeds(v.integer(), scored));
        select.remove(select.has("seeds") ? "seeds" : "reservoirs");
        return seeds;
    }

    private static List<Long> explicit(Value seeds) {
        return seeds.use(v -> Require.distinct("seeds", v.list(ExperimentFile::seed)));
    }

    private static long seed(Value value) {
        Require.between("a seed", value.whole(), 0, Long.MAX_VALUE - 1);
        return value.whole();
    }

    /// An option fixes a setting that the file would vary, and so does leaving its design out.
    private Grid grid(Grid start, Section table, Set<String> options, Set<String> writtenDesigns) {
        Grid grid = start;
        for (Variation variation : Variation.read(table, root)) {
            String design = variation.path().getFirst().equals("designs")
                    ? variation.path().get(1)
                    : "*";
            Set<String> designs = root.section("designs").entries().keySet();
            if (!design.equals("*") && !designs.contains(design)) {
                if (!writtenDesigns.contains(design)) {
                    throw table.mistake(Names.unknown("design", design, designs).getMessage());
                }
            } else if (!options.contains(variation.name())
                    || variation.path().getFirst().equals(ParameterTable.NAME)) {
                variations.add(variation);
                try {
                    grid = grid.with(variation.name(), variation.labels());
                } catch (InputException e) {
                    throw table.mistake(e.getMessage());
                }
            }
        }
        return grid;
    }
}
