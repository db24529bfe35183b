package org.qrc4j.io.series;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.qrc4j.InputException;
import org.qrc4j.io.disk.FeatureFile;
import org.qrc4j.random.Rng;

class SeriesFileTest {
    private static final double GAP = Double.NaN;
    private static final int ROWS = 40;
    private static final LocalDate FIRST = LocalDate.of(2019, 12, 20);

    @TempDir
    Path folder;

    private static double value(int k) {
        return k == 5 ? GAP : 990 + 1.25 * k;
    }

    private static double[] values(SeriesFile file) {
        return file.series().values().column(file.series().names().size() - 1);
    }

    private static Hints column(String name) {
        return new Hints(name, List.of(), List.of(), null, null, List.of(), null, null, null);
    }

    private SeriesFile read(String text, Hints hints) throws IOException {
        return SeriesFile.read(Files.writeString(folder.resolve("s.csv"), text.replace(" / ", "\n")), hints);
    }

    private static String table(String header, String dates, String row, String number, String gap, Locale locale) {
        return IntStream.range(0, ROWS)
                .mapToObj(k -> row.formatted(
                        DateTimeFormatter.ofPattern(dates, Locale.US)
                                .format(FIRST.plusDays(k).atStartOfDay()),
                        k == 5 ? gap : String.format(locale, number, value(k))))
                .collect(Collectors.joining("\n", header + "\n", "\n"));
    }

    private static void assertClean(SeriesFile file) {
        assertThat(values(file))
                .isEqualTo(IntStream.range(0, ROWS)
                        .mapToDouble(SeriesFileTest::value)
                        .toArray());
        assertThat(file.dates()).hasSize(ROWS).startsWith("2019-12-20").endsWith("2020-01-28");
        assertThat(file.ending().dateAfter(1)).isEqualTo("2020-01-29");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "yyyy-MM-dd",
                "M/d/yyyy",
                "dd.MM.yyyy",
                "d/M/yy",
                "yy-MM-dd",
                "dd-MMM-yyyy",
                "MMMM d, yyyy",
                "EEE, d MMM yyyy",
                "yyyyMMdd",
                "yyyy-MM-dd'T'HH:mm:ss'Z'",
                "yyyy/MM/dd HH:mm",
                "M/d/yyyy h:mm a"
            })
    void datesInAnySpelling(String pattern) throws IOException {
        assertClean(read(table("date,x", pattern, "\"%s\",%s", "%.2f", "", Locale.ROOT), Hints.NONE));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ".", "NA", "n/a", "NaN", "***", "-999.99", "-9999", "#N/A", "null", "-"})
    void gapCodes(String code) throws IOException {
        SeriesFile file = read(table("date,x", "yyyy-MM-dd", "%s,%s", "%.2f", code, Locale.ROOT), Hints.NONE);
        assertClean(file);
        assertThat(file.notes().getFirst()).contains("40 rows", "1 gap.");
    }

    /// Every mixture of the ways in which people keep a table.
    @Property(tries = 150, seed = "1")
    void anyLayoutGivesTheCleanSeries(@ForAll @LongRange(min = 0) long seed) throws IOException {
        Rng g = Rng.of(seed);
        BooleanSupplier coin = () -> g.integer(2) == 0;
        String separator = List.of(",", ";", "\t", "|", "  ").get((int) g.integer(5));
        boolean comma = !separator.equals(",") && coin.getAsBoolean();
        boolean grouped = !separator.equals(",") && coin.getAsBoolean();
        List<String> lines = new ArrayList<>(table(
                        "Date" + separator + "Price",
                        "yyyy-MM-dd",
                        "%s" + separator + "%s",
                        grouped ? "%,.2f" : "%.2f",
                        "NA",
                        comma ? Locale.GERMANY : Locale.US)
                .lines()
                .toList());
        if (coin.getAsBoolean()) {
            Collections.reverse(lines.subList(1, lines.size()));
        }
        boolean headed = coin.getAsBoolean();
        if (!headed) {
            lines.removeFirst();
        }
        for (String[] extra :
                new String[][] {{"", "9"}, {"# revised, \"see notes", "20"}, {"Prices, 2019 to 2020", "0"}, {"", "0"}
                }) {
            if (coin.getAsBoolean()) {
                lines.add(Integer.parseInt(extra[1]), extra[0]);
            }
        }
        if (coin.getAsBoolean()) {
            lines.addAll(List.of("Total" + separator + "40575", "", "Source: our own"));
        }
        Path file = Files.createTempFile("series", ".txt");
        try {
            Files.writeString(
                    file,
                    (coin.getAsBoolean() ? "\uFEFF" : "") + String.join(coin.getAsBoolean() ? "\r\n" : "\n", lines));
            assertClean(SeriesFile.read(file, coin.getAsBoolean() ? Hints.NONE : column(headed ? "PRICE" : "2")));
        } finally {
            Files.delete(file);
        }
    }

    @Test
    void aWorkbook() throws IOException {
        Path file = folder.resolve("s.xlsx");
        try (OutputStream out = Files.newOutputStream(file);
                var book = new Workbook(out, "test", "1.0")) {
            book.newWorksheet("About").value(0, 0, "Nothing here");
            Worksheet sheet = book.newWorksheet("Data");
            sheet.value(0, 0, "A title");
            sheet.value(2, 0, "Day");
            sheet.value(2, 1, "Price");
            for (int k = 0; k < ROWS; k++) {
                sheet.value(3 + k, 0, FIRST.plusDays(k));
                sheet.style(3 + k, 0).format("dd/mm/yyyy").set();
                if (k != 5) {
                    sheet.value(3 + k, 1, value(k));
                }
            }
        }
        assertClean(SeriesFile.read(file, column("price")));
        assertThatThrownBy(() -> SeriesFile.read(Files.writeString(file, "x\n1\n"), Hints.NONE))
                .hasMessageContaining("no whole .xlsx");
    }

    @Test
    void aNumPyArray() {
        Path file = folder.resolve("s.npy");
        new FeatureFile(file, true)
                .write(
                        List.of("a", "b"),
                        3,
                        sink -> DoubleStream.of(1.125, GAP, 500).forEach(x -> sink.accept(new double[] {7, x})));
        assertThat(values(SeriesFile.read(file, column("2")))).isEqualTo(new double[] {1.125, GAP, 500});
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "x / 1,5 / 2,25 / 3,5 | | 1.5 2.25 3.5",
                "1,5 / 2,05 / 7,5 | | 1.5 2.05 7.5",
                "1,5 / 2 / 7,5 | | 1.5 2 7.5",
                "t,x / 1,5 / 2,25 / 3,5 | | 5 25 5",
                "1,5 / 2,25 / 3,5 | | 5 25 5",
                "x / 1 / \"\" / 3 | | 1 NaN 3",
                "Run 2 / PM2.5 / 1 / 2 / Mean 1.5 | | 1 2",
                "Sensor 1 / 1 / 2 | | 1 2",
                "x / NA / 2 / 3 / . | | NaN 2 3",
                "x /  / 1 /  / 2 /  / 3 | | 1 2 3",
                ",0 / 0,4.5 / 1,5.5 / 2,6.5 | | 4.5 5.5 6.5",
                "step;x / 3;1 / 2;2 / 1;3 | | 3 2 1",
                "t,x / 0.1,1 / 0.2,2 / 0.3,3 / 0.5,5 | | 1 2 3 NaN 5",
                "# t x / 1 4.5 / 2 5.5 / 3 6.5 | x | 4.5 5.5 6.5",
                "t,Flow Rate / (s),(l) / 1,4 / 2,5 | flow_rate | 4 5",
                "x / -999 / -1500 / 800 | | -999 -1500 800",
                "x / 1 234,5 / 2 000,5 | | 1234.5 2000.5",
                "2020;03;7;1 / 2020;01;5;1 / 2019;12;4;1 | 3 | 4 5 NaN 7",
                "month,x / 2020-01-31,1 / 2020-02-29,2 / 2020-04-30,4 | | 1 2 NaN 4",
                "q,x / 2019-Q4,1 / 2020-Q1,2 / 2020-Q3,4 | | 1 2 NaN 4",
                "d,x / 2024-10-24,1 / 2024-10-25,2 / 2024-10-28,3 / 2024-10-30,5 | | 1 2 3 NaN 5",
                "d,x / 10/1/2020,2 / 11/1/2020,3 / 12/1/2020,4 / 1/1/2021,5 / 9/1/2020,1 | | 1 2 3 4 5",
                "d,time,x / 2020-01-01,23:00,1 / 2020-01-02,00:00,2 / 2020-01-02,02:00,4 | | 1 2 NaN 4",
                "site,x / Mauna Loa,1.5 / Mauna Loa,2.5 / Total,4 | | 1.5 2.5"
            })
    void smallTables(String text, String name, String expected) throws IOException {
        assertThat(values(read(text, name == null ? Hints.NONE : column(name))))
                .isEqualTo(Stream.of(expected.split(" "))
                        .mapToDouble(Double::parseDouble)
                        .toArray());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "t,a,b / 1,2,3 / 2,3,4 | | choose one with --column, from 2 \"a\", 3 \"b\"",
                "t,a / 1,2 / 2,3 | b | there is no column \"b\"; choose from 1 \"t\", 2 \"a\"",
                "a,A,t / 1,2,3 / 2,3,4 | a_ | there is no column",
                "x,x / 1.5,2 / 2.5,3 | x | could mean 1 \"x\", 2 \"x\"",
                "x / 1 / high / 3 | | s.csv:3: \"high\" is text among the rows",
                "x / about 1.5 / 2 / 3 | | s.csv:2: \"about 1.5\" in column \"x\" is not a number",
                "x / 1 / 2 / inf | | s.csv:4: \"inf\" in column",
                "x / 1 / 2 / 3 kg | | s.csv:4: \"3 kg\" in column",
                "t,x / 1,high / 2,2 / 3,3 | | s.csv:2: \"high\" in column \"x\" is not a number",
                "t,x / 1,1 / 2,2 / 3,<0.5 | | s.csv:4: \"<0.5\" in column \"x\"",
                "x / 1 / 2 /  / 3 | | s.csv:4: in a file of one column, an empty line",
                "5,5 / 2,25 / 3,5 | | could be one number or two",
                "t;x / 1;987 / 2;1.234 | | s.csv:3: \"1.234\" could hold a decimal mark or one of thousands",
                "t;x / 1;0.5 / 2;0.25 / 3;1,5 | | s.csv:4: \"1,5\" in column \"x\" is not a number with the decimal mark",
                "d,x / 01/02/2024,1 | | could be 2024-01-02 or 2024-02-01; say --dates",
                "d,x / 2024-01-01,1 / 2024-01-01,2 | | s.csv:3: the date \"2024-01-01\" has more than one row",
                "date,x / 2024-01-01,1 / 2024-01-02,1 / 2024-13-45,2 / 2024-01-04,2 | | s.csv:4: \"2024-13-45 2\" is text",
                "date,x / janv. 2024,1 / fevr. 2024,2 | | is not a date like the others",
                "x / 1 / 1e200 | | is too large",
                "a,b / c,d | | there is no number",
                "`` | | there are no rows"
            })
    void whatIsAmbiguousOrWrongIsNamed(String text, String name, String message) {
        assertThatThrownBy(() -> read(text, name == null ? Hints.NONE : column(name)))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    /// The figures are those of the files' publishers.
    @ParameterizedTest
    @CsvSource({
        "Laser.csv, laser, 9094, 86, 56, 0, 59.8287",
        "SN_m_tot_V2.0.csv, 4, 3257, 96.7, 0.2, 0, 81.9489",
        "co2_weekly_mlo.csv, average, 2546, 333.37, 421.91, 18, 370.0680",
        "DCOILWTICO.csv, DCOILWTICO, 1306, 55.6, 67.65, 53, 70.8223"
    })
    void realFiles(String name, String column, int rows, double first, double last, int gaps, double mean) {
        Path file = Path.of("../../shared/series", name);
        assumeTrue(Files.exists(file), "skipped: the public series " + name + " is not at hand");
        SeriesFile read = SeriesFile.read(file, column(column));
        assertThat(values(read)).hasSize(rows).startsWith(first).endsWith(last);
        assertThat(read.series().gaps()).isEqualTo(gaps);
        assertThat(Arrays.stream(values(read))
                        .filter(Double::isFinite)
                        .average()
                        .orElseThrow())
                .isCloseTo(mean, within(5e-5));
    }
}
