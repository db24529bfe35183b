package org.qrc4j.report;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.qrc4j.algebra.ComplexMatrix;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.model.Jump;
import org.qrc4j.model.Kossakowski;

/// A Kossakowski matrix as a picture.
final class KossakowskiFigure {
    private static final int LARGEST = 48;

    private KossakowskiFigure() {}

    static void add(ReportBuilder page, String name, List<Jump> jumps, String subject) {
        var kossakowski = Kossakowski.of(jumps);
        int n = kossakowski.basis().size();
        if (n > LARGEST) {
            page.paragraph("The Kossakowski matrix of " + subject + " has " + n + " rows, too many to draw.");
        } else if (n > 0) {
            page.figure(name, plot(kossakowski), "The Kossakowski matrix of " + subject + ".");
        }
    }

    private static Plot plot(Kossakowski kossakowski) {
        ComplexMatrix gamma = kossakowski.matrix();
        List<Charts.Tile> cells = new ArrayList<>(cells("real part", gamma.re()));
        List<Charts.Tile> imaginary = cells("imaginary part", gamma.im());
        if (imaginary.stream().anyMatch(cell -> cell.value() != 0)) {
            cells.addAll(imaginary);
        }
        return Charts.heatMap(
                cells,
                Scale.named("", kossakowski.basis()),
                Scale.named("", kossakowski.basis().reversed()),
                "Γ",
                true);
    }

    private static List<Charts.Tile> cells(String panel, Matrix part) {
        int n = part.rows();
        return IntStream.range(0, n * n)
                .mapToObj(k -> new Charts.Tile(panel, k % n, n - 1 - k / n, part.get(k / n, k % n)))
                .toList();
    }
}
