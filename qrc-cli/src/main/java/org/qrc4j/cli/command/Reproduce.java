package org.qrc4j.cli.command;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.qrc4j.InputException;
import org.qrc4j.Names;
import org.qrc4j.cli.files.Csv;
import org.qrc4j.cli.report.ReproductionReport;
import org.qrc4j.experiment.Job;
import org.qrc4j.experiment.Runner;
import org.qrc4j.experiment.Score;
import org.qrc4j.paper.Findings;
import org.qrc4j.paper.Lab;
import org.qrc4j.paper.Study;
import org.qrc4j.paper.studies.Studies;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/// `qrc reproduce`.
@Command(
        name = "reproduce",
        description =
                "Recompute the paper's studies, and set each published figure beside ours. The exit status is 1 if a claim fails.")
final class Reproduce implements Callable<Integer> {
    private static final int MOST_QUBITS = 8;

    @Parameters(paramLabel = "STUDY", split = ",", description = "The studies, or all. Without any, they are listed.")
    private List<String> names = List.of();

    @Mixin
    private final JobRun run = new JobRun();

    @Override
    public Integer call() {
        if (names.isEmpty()) {
            if (!run.given().isEmpty()) {
                throw new InputException(
                        run.given().getFirst() + " has no effect on the list of studies; name some studies, or all");
            }
            run.stdout().print(ReproductionReport.catalogue(Studies.ALL));
            return 0;
        }
        List<Study> named = names.stream()
                .flatMap(
                        name -> Names.plain(name).equals("all") ? Studies.ALL.stream() : Stream.of(Studies.named(name)))
                .toList();
        List<Study> studies = Studies.ALL.stream().filter(named::contains).toList();
        List<Findings> all = new ArrayList<>();
        run.run(
                Map.of("studies", studies.stream().map(Study::name).toList()),
                List.of(),
                Job.stateBytes(MOST_QUBITS),
                (runner, folder) -> {
                    Runner sharing = runner.remembering();
                    studies.forEach(study -> all.add(Lab.run(study, sharing, Integer.MAX_VALUE)));
                    Map<String, List<Score>> scores = new LinkedHashMap<>();
                    all.forEach(findings -> scores.put(findings.study().name(), findings.scores()));
                    Csv.writeScores(folder, scores);
                    ReproductionReport.writeSummary(folder, all);
                    return ReproductionReport.of(all);
                });
        return all.stream().allMatch(Findings::holds) ? 0 : Qrc.FAILED;
    }
}
