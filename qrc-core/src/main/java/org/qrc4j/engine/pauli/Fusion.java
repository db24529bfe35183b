package org.qrc4j.engine.pauli;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.qrc4j.operator.Operator;
import org.qrc4j.step.Channel;
import org.qrc4j.step.Operation;

/// Joins the maps of channels that follow each other into few, since each takes a pass over the whole state. A map
/// moves
/// forward past those on other sites, until it meets its own kind.
final class Fusion {
    /// A joined map has the products of their Kraus operators, and a part for each pair of an operator's weights.
    private static final int MOST_OPERATORS = 16;

    private static final int MOST_WEIGHTS = 8;
    /// Denser maps would cost more in arithmetic than they save in passes.
    private static final int MOST_STRINGS = 16;
    /// Fewer Clifford gates cost less as a general map.
    private static final int FEWEST_CLIFFORDS = 3;
    /// What the tables of all permutations may take.
    private static final double MOST_TABLE_BYTES = 6e8;

    private final Layout layout;
    private final Map<List<Operator>, Boolean> cliffords = new HashMap<>();
    private final Set<Fused> permutations = new HashSet<>();

    private Fusion(Layout layout) {
        this.layout = layout;
    }

    /// For each operation, what to apply in its place. The maps of a run of channels stand with its last.
    static List<List<Fused>> of(List<Operation> step, Layout layout) {
        var fusion = new Fusion(layout);
        List<List<Fused>> all = new ArrayList<>();
        List<List<Operator>> run = new ArrayList<>();
        for (int k = 0; k < step.size(); k++) {
            if (step.get(k) instanceof Channel channel) {
                run.addAll(channel.kraus());
            }
            boolean goesOn = step.get(k) instanceof Channel && !endsRun(step, k);
            all.add(goesOn ? List.of() : fusion.fuse(run));
            if (!goesOn) {
                run.clear();
            }
        }
        return all;
    }

    /// Whether operation `k` is a channel that no other follows.
    static boolean endsRun(List<Operation> step, int k) {
        return step.get(k) instanceof Channel && !(k + 1 < step.size() && step.get(k + 1) instanceof Channel);
    }

    private List<Fused> fuse(List<List<Operator>> run) {
        List<Fused> groups = new ArrayList<>();
        Map<Fused.Form, Integer> lastOfForm = new EnumMap<>(Fused.Form.class);
        int[] lastOnSite = new int[layout.sites()];
        for (List<Operator> map : run) {
            int support = KrausMap.support(map);
            if (support == 0) {
                continue;
            }
            int[] sites = IntStream.range(0, lastOnSite.length)
                    .filter(site -> (support >> site & 1) != 0)
                    .toArray();
            Fused.Form form = sites.length == 1
                    ? Fused.Form.SINGLE_SITES
                    : cliffords.computeIfAbsent(map, CliffordMap::isClifford)
                            ? Fused.Form.CLIFFORD
                            : Fused.Form.GENERAL;
            int earliest =
                    Arrays.stream(sites).map(site -> lastOnSite[site]).max().orElseThrow();
            if (lastOfForm.getOrDefault(form, -1) < earliest) {
                lastOfForm.put(form, groups.size());
                groups.add(new Fused(form, new ArrayList<>()));
            }
            int place = lastOfForm.getOrDefault(form, 0);
            groups.get(place).maps().add(map);
            Arrays.stream(sites).forEach(site -> lastOnSite[site] = place);
        }
        List<Fused> fused = new ArrayList<>();
        for (Fused group : groups) {
            if (group.form() == Fused.Form.SINGLE_SITES || isWorthATable(group)) {
                fused.add(group);
            } else {
                group.maps().forEach(map -> append(fused, map));
            }
        }
        return fused;
    }

    private boolean isWorthATable(Fused group) {
        if (group.form() == Fused.Form.CLIFFORD
                && group.maps().size() >= FEWEST_CLIFFORDS
                && (permutations.size() + 1) * CliffordMap.bytes(layout) <= MOST_TABLE_BYTES) {
            permutations.add(group);
        }
        return permutations.contains(group);
    }

    private void append(List<Fused> run, List<Operator> map) {
        List<Operator> earlier = run.isEmpty() || run.getLast().form() != Fused.Form.GENERAL
                ? List.of()
                : run.getLast().maps().getFirst();
        List<Operator> both = Stream.concat(earlier.stream(), map.stream()).toList();
        // A pass over a large state waits for memory, which leaves time for a larger table.
        int sites = layout.isLarge() && both.stream().allMatch(Operator::isConstant) ? 4 : 3;
        if (!earlier.isEmpty()
                && Integer.bitCount(KrausMap.support(both)) <= sites
                && earlier.size() * map.size() <= MOST_OPERATORS
                && weights(earlier) * weights(map) <= MOST_WEIGHTS) {
            List<Operator> joined = map.stream()
                    .flatMap(second -> earlier.stream().map(second::times))
                    .toList();
            if (joined.stream()
                    .allMatch(k -> k.terms().values().stream()
                                    .mapToInt(a -> a.terms().size())
                                    .sum()
                            <= (layout.isLarge() ? 4 : 1) * MOST_STRINGS)) {
                run.set(run.size() - 1, new Fused(Fused.Form.GENERAL, List.of(joined)));
                return;
            }
        }
        run.add(new Fused(Fused.Form.GENERAL, List.of(map)));
    }

    private static long weights(List<Operator> map) {
        return map.stream().flatMap(k -> k.terms().keySet().stream()).distinct().count();
    }
}
