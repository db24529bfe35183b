package org.qrc4j.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Scanner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// No command loses a file that it did not write, or that was edited since.
class UsersFilesTest {
    private static final String DESIGN =
            "design --qubits 2 --reservoirs 1 --starts 1 --steps 2 --space local-rates --out";

    @TempDir
    Path folder;

    private Path file(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    @Test
    void generateAndSimulateReplaceAFileOnlyIfForced() throws IOException {
        for (String command : List.of(
                "generate lorenz --rows 5 --out", "simulate --qubits 1 --input " + file("u.csv", "0.5\n") + " --out")) {
            Path data = file("data.csv", "mine");
            Invocation.of(command, data).isRefused("say --force");
            assertThat(data).hasContent("mine");
            Invocation.of(command, data, "--force").succeeds();
            assertThat(data).content().matches("(?is)x0?,y0?,z0?\\n.*");
        }
    }

    @Test
    void aFileThatTheRunReadsIsNeverReplaced() throws IOException {
        Path matrix = Invocation.npy(
                folder.resolve("h.npy"),
                ">f8",
                "(2, 2)",
                ByteBuffer.allocate(32).putDouble(0, 1));
        byte[] before = Files.readAllBytes(matrix);
        Path model = file("m.toml", "[reservoir]\nqubits = 1\nhamiltonian = 'h.npy'\ndrives = ['X0']");
        Path inputs = file("u.csv", "0.5\n");
        Path link = Files.createSymbolicLink(folder.resolve("link.npy"), matrix);
        for (Path out : List.of(matrix, link, inputs)) {
            Invocation.of("simulate", model, "--input", inputs, "--out", out).isRefused("reads this file");
            Invocation.of("simulate --force", model, "--input", inputs, "--out", out)
                    .isRefused("reads this file");
        }
        assertThat(matrix).hasBinaryContent(before);
        Invocation.of("generate mackey-glass --rows 120 --out", folder.resolve("series.csv"))
                .succeeds();
        Invocation.of("forecast --force", folder.resolve("series.csv"), "--out", folder)
                .isRefused("reads this file");
    }

    @Test
    void aLinkStaysALink() throws IOException {
        Path target = file("target.csv", "mine");
        Path link = Files.createSymbolicLink(folder.resolve("link.csv"), target);
        Invocation.of("generate lorenz --rows 5 --force --out", link).succeeds();
        assertThat(link).isSymbolicLink();
        assertThat(target).content().startsWith("x,y,z");
        Files.delete(target);
        Invocation.of("generate lorenz --rows 5 --out", link).isRefused("exists");
    }

    @Test
    void anEditedResultIsReplacedOnlyIfForced() throws IOException {
        Invocation.of(DESIGN, folder).succeeds();
        for (String name : List.of("design.toml", "figures/stm-scores.svg")) {
            String written = Files.readString(folder.resolve(name));
            Path edited = file(name, written + "# mine");
            Invocation.of(DESIGN, folder).isRefused(name + ": this file was edited");
            assertThat(edited).content().endsWith("# mine");
            Invocation.of(DESIGN, folder, "--force").succeeds();
            assertThat(edited).hasContent(written);
        }
        Files.delete(folder.resolve("gains.csv"));
        Invocation.of(DESIGN, folder).succeeds();
        assertThat(folder.resolve("gains.csv")).isNotEmptyFile();
    }

    @Test
    void aFilePutIntoAnUnfinishedFolderIsKept() throws IOException {
        Invocation.of(DESIGN, folder).succeeds();
        // As if the run had been killed before its figures.
        Path list = folder.resolve("files.sha256");
        Files.write(
                list,
                Files.readAllLines(list).stream()
                        .filter(line -> !line.contains("figures/"))
                        .toList());
        Path mine = file("figures/stm-scores.pdf", "mine");
        Path draft = file(".scores.csv.1a.unfinished", "half");
        Invocation.of(DESIGN, folder).isRefused("qrc did not write this file");
        assertThat(mine).hasContent("mine");
        assertThat(draft).doesNotExist();
    }

    @Test
    void aKilledSimulationLeavesNothing() throws Exception {
        Path inputs = file("u.csv", "0.5\n".repeat(100_000));
        ProcessBuilder builder =
                Invocation.process("256m", "simulate --qubits 7 --input", inputs, "--out", folder.resolve("x.csv"));
        builder.command().add(1, "-Dqrc.terminal=true");
        Process process = builder.redirectOutput(ProcessBuilder.Redirect.PIPE).start();
        try (var bar = new Scanner(process.getInputStream(), StandardCharsets.UTF_8)) {
            assertThat(bar.findWithinHorizon(" [1-9]\\d*/100000", 0)).isNotNull();
            process.destroyForcibly().waitFor();
        }
        assertThat(folder.toFile().list()).containsExactly("u.csv");
    }
}
