package org.qrc4j.io.series;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.qrc4j.io.disk.FeatureFile;

/// Series as instruments, agencies and spreadsheets save them. Row k always holds `value(k)`.
class SavedSeriesTest {
    private static final LocalDate MONDAY = LocalDate.of(2022, 1, 3);
    private static final Set<DayOfWeek> WEEKEND = Set.of(DayOfWeek.SATURDAY, DayOfWeek.SUNDAY);

    @TempDir
    Path folder;

    private static double value(int k) {
        return 20 + (k * 37 % 41) / 4.0;
    }

    private static String rows(int count, IntFunction<String> row) {
        return IntStream.range(0, count).mapToObj(row).collect(Collectors.joining("\n", "", "\n"));
    }

    private static Hints hints(String column, List<String> where, List<String> gaps, Hints.DateOrder dates) {
        return new Hints(column, List.of(), where, null, null, gaps, dates, null, null);
    }

    private static Hints column(String name) {
        return hints(name, List.of(), List.of(), null);
    }

    private SeriesFile read(String text, Hints hints) throws IOException {
        return SeriesFile.read(Files.writeString(folder.resolve("s.csv"), text), hints);
    }

    private SeriesFile dated(List<?> times) throws IOException {
        return read("date,x\n" + rows(times.size(), k -> times.get(k) + "," + value(k)), Hints.NONE);
    }

    private static void assertHolds(SeriesFile file, int rows, Integer... gaps) {
        assertThat(file.series().values().column(0))
                .isEqualTo(IntStream.range(0, rows)
                        .mapToDouble(k -> List.of(gaps).contains(k) ? Double.NaN : value(k))
                        .toArray());
    }

    @Test
    void aCommentMarkIsNoName() throws IOException {
        assertHolds(read("% t bias current\n" + rows(30, k -> k + " " + value(k) + " 0.5"), column("bias")), 30);
    }

    @Test
    void wholeNumbersWithAnEmptyCellAreTwoColumns() throws IOException {
        SeriesFile file = read("day,visits\n" + rows(30, k -> k + "," + (k == 7 ? "" : 60 - k)), Hints.NONE);
        assertThat(file.series().values().column(0))
                .hasSize(30)
                .startsWith(60, 59)
                .endsWith(31);
        assertThat(file.series().gaps()).isOne();
    }

    @ParameterizedTest
    @ValueSource(strings = {"-300", "-1", "5000"})
    void aRecurringValueApartFromTheRestIsAskedAbout(String code) throws IOException {
        String text = "x\n" + rows(40, k -> k % 15 == 3 ? code : "" + value(k));
        assertThatThrownBy(() -> read(text, Hints.NONE))
                .hasMessageContaining("s.csv:5")
                .hasMessageContaining("--gaps=" + code)
                .hasMessageContaining("--gaps none");
        assertHolds(read(text, hints(null, List.of(), List.of(code), null)), 40, 3, 18, 33);
        assertThat(read(text, hints(null, List.of(), List.of("none"), null))
                        .series()
                        .target(3))
                .isEqualTo(Double.parseDouble(code));
    }

    @Test
    void aCodeThatSinglePrecisionHasRoundedIsAGap() {
        Path file = folder.resolve("s.npy");
        new FeatureFile(file, true)
                .write(
                        List.of("x"),
                        30,
                        sink -> IntStream.range(0, 30)
                                .forEach(k -> sink.accept(new double[] {k == 4 ? -999.99f : value(k)})));
        assertHolds(SeriesFile.read(file, Hints.NONE), 30, 4);
    }

    @Test
    void aFewSaturdaysLeaveTheGridOnWeekdays() throws IOException {
        List<LocalDate> days = MONDAY.datesUntil(MONDAY.plusDays(30 * 7 - 2))
                .filter(day -> !WEEKEND.contains(day.getDayOfWeek()) || day.equals(MONDAY.plusDays(19)))
                .toList();
        SeriesFile file = dated(days);
        assertHolds(file, 151);
        assertThat(file.ending().dateAfter(1)).isEqualTo(MONDAY.plusWeeks(30).toString());
    }

    @Test
    void theWeekdaysAreThoseThatTheRowsFollow() throws IOException {
        SeriesFile file = dated(MONDAY.minusDays(1)
                .datesUntil(MONDAY.plusDays(7 * 12 - 3))
                .filter(day -> day.getDayOfWeek() != DayOfWeek.FRIDAY && day.getDayOfWeek() != DayOfWeek.SATURDAY)
                .toList());
        assertHolds(file, 60);
        assertThat(file.ending().dateAfter(1))
                .isEqualTo(MONDAY.plusDays(7 * 12 - 1).toString());
    }

    @Test
    void daysKeepTheirOwnZone() throws IOException {
        SeriesFile file = dated(MONDAY.datesUntil(MONDAY.plusDays(100))
                .map(day -> day.atStartOfDay(ZoneId.of("Europe/Lisbon")).toOffsetDateTime())
                .toList());
        assertHolds(file, 100);
        assertThat(file.dates()).startsWith("2022-01-03");
        assertThat(file.ending().dateAfter(1)).isEqualTo("2022-04-13");
    }

    @ParameterizedTest
    @CsvSource({
        "Europe/Madrid, 2022-10-28, false, 2022-11-01T03:00",
        "Europe/Madrid, 2022-03-25, false, 2022-03-29T05:00",
        "America/Chicago, 2022-11-04, false, 2022-11-08T03:00",
        "America/Chicago, 2022-11-04, true, 2022-11-08T03:00-06:00",
        "Asia/Kolkata, 2022-11-04, true, 2022-11-08T04:00+05:30"
    })
    void hoursRunOnThroughAChangeOfTheClocks(ZoneId zone, LocalDate first, boolean offsets, String next)
            throws IOException {
        SeriesFile file = dated(IntStream.range(0, 100)
                .mapToObj(first.atStartOfDay(zone)::plusHours)
                .map(time -> offsets ? time.toOffsetDateTime() : time.toLocalDateTime())
                .toList());
        assertHolds(file, 100);
        assertThat(file.ending().dateAfter(1)).isEqualTo(next);
    }

    @Test
    void anOutageAmongJitteredTimesStaysOpen() throws IOException {
        assertHolds(
                read(
                        "time,x\n"
                                + rows(
                                        90,
                                        k -> k / 3 == 10
                                                ? ""
                                                : MONDAY.atTime(8, 0).plusSeconds(300L * k + k * 7 % 5) + ","
                                                        + value(k)),
                        Hints.NONE),
                90,
                30,
                31,
                32);
    }

    @Test
    void monthsFromSeveralYearsAreAskedAbout() throws IOException {
        String text = "date,x\n"
                + rows(
                        90,
                        k -> MONDAY.plusDays(k)
                                        .withYear(2003 + MONDAY.plusDays(k).getMonthValue() * 5 % 7 * 4 - 2) + ","
                                + value(k));
        assertThatThrownBy(() -> read(text, Hints.NONE)).hasMessageContaining("--dates none");
        assertHolds(read(text, hints(null, List.of(), List.of(), Hints.DateOrder.NONE)), 90);
    }

    @Test
    void datesLaidOutForTheFutureAreForecast() throws IOException {
        SeriesFile file =
                read("date,x\n" + rows(40, k -> MONDAY.plusDays(k) + "," + (k < 30 ? value(k) : "")), Hints.NONE);
        assertHolds(file, 30);
        assertThat(file.ending().dateAfter(1)).isEqualTo("2022-02-02");
    }

    @ParameterizedTest
    @CsvSource({"28, 2023-03-28", "15, 2023-03-15", "30, 2023-03-30", "31, 2023-03-31"})
    void monthsKeepTheirDayAfterFebruary(int day, String next) throws IOException {
        assertThat(dated(IntStream.range(0, 26)
                                .mapToObj(LocalDate.of(2021, 1, day)::plusMonths)
                                .toList())
                        .ending()
                        .dateAfter(1))
                .isEqualTo(next);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theAdviceOnSeveralSeriesPicksOne(boolean stacked) throws IOException {
        String text = "date,shop,x\n"
                + rows(60, row -> {
                    int k = stacked ? row % 30 : row / 2;
                    return MONDAY.plusDays(k) + (row == (stacked ? k : 2 * k) ? ",North," + value(k) : ",South,1.5");
                });
        assertThatThrownBy(() -> read(text, Hints.NONE))
                .hasMessageContaining("--where shop=North")
                .hasMessageNotContaining("--dates none");
        assertHolds(read(text, hints(null, List.of("shop=North"), List.of(), null)), 30);
        assertThatThrownBy(() -> read(text, hints(null, List.of("shop=East"), List.of(), null)))
                .hasMessageContaining("no row has shop=East");
    }

    @Test
    void aFooterIsNoGapWhenDatesAreIgnored() throws IOException {
        assertHolds(
                read(
                        "date,x\n" + rows(30, k -> MONDAY.plusDays(k) + "," + value(k))
                                + "Source: our own,\nRevised,\n",
                        hints(null, List.of(), List.of(), Hints.DateOrder.NONE)),
                30);
    }

    @Test
    void aTimeOfDayWithDots() throws IOException {
        var format = DateTimeFormatter.ofPattern("dd/MM/yyyy;HH.mm.ss");
        SeriesFile file = read(
                "Date;Time;x\n"
                        + rows(
                                30,
                                k -> format.format(LocalDateTime.of(2022, 1, 13, 9, 0)
                                                .plusHours(k)) + ";" + value(k)),
                column("x"));
        assertHolds(file, 30);
        assertThat(file.ending().dateAfter(1)).isEqualTo("2022-01-14T15:00");
    }

    @Test
    void whatStandsAroundOrBesideTheTableDoesNotMatter() throws IOException {
        assertHolds(
                read(
                        rows(36, k -> (2020 + k / 12) + " " + (k % 12 + 1) + " " + value(k) + (k > 32 ? " P" : "")),
                        column("3")),
                36);
        List<String> settings = List.of("Points,30", "Trigger,edge", "Source,CH2", "Max,5");
        assertHolds(
                read(rows(30, k -> (k < 4 ? settings.get(k) : ",") + ",," + k / 8.0 + "," + value(k)), column("5")),
                30);
        assertHolds(
                read(
                        "Logger\t7\nRate\t8\nOperator\tAM\n***End***\t\ntime\tstrain\tComment\n"
                                + rows(30, k -> k / 8.0 + "\t" + value(k)),
                        column("strain")),
                30);
        assertHolds(
                read(
                        "Hill station\n 46.5 7.9 3571\n"
                                + rows(30, k -> "2022 " + (k + 1) + " 1 1 0 0 0.5 " + value(k)),
                        column("8")),
                30);
        assertHolds(
                read(
                        "date,level\n-,m\n"
                                + rows(
                                        30,
                                        k -> MONDAY.plusDays(k) + "," + value(k)
                                                + (k == 9 ? "\nGauge moved,\ndate,level" : ""))
                                + "Mean,25\n",
                        Hints.NONE),
                30);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Jan,Feb,Mar,Apr,May,Jun,Jul,Aug,Sept,Oct,Nov,Dec",
                "January,February,March,April,May,June,July,August,September,October,November,December",
                "Q1,Q2,Q3,Q4"
            })
    void aYearPerRowIsOneSeries(String names) throws IOException {
        int parts = names.split(",", -1).length;
        SeriesFile file = read(
                "Year," + names + ",Annual\n"
                        + rows(
                                5,
                                year -> (2015 + year)
                                        + IntStream.range(year * parts, (year + 1) * parts)
                                                .mapToObj(k -> k < 5 * parts - 1 ? "," + value(k) : ",")
                                                .collect(Collectors.joining())
                                        + ",300"),
                Hints.NONE);
        assertHolds(file, 5 * parts - 1);
        assertThat(file.ending().dateAfter(1)).isEqualTo(parts == 4 ? "2019-10-01" : "2019-12-01");
    }

    /// The cells of each row are written as XML, since a writer of workbooks knows only one way to hold a date. Style 1
    /// shows a date, 2 a time of day, and 3 both.
    private SeriesFile workbook(String header, IntFunction<String> cells) throws IOException {
        Path file = folder.resolve("s.xlsx");
        Files.deleteIfExists(file);
        try (OutputStream out = Files.newOutputStream(file);
                var book = new Workbook(out, "test", "1.0")) {
            Worksheet sheet = book.newWorksheet("Data");
            List<String> formats = List.of("yyyy-mm-dd", "hh:mm:ss", "yyyy-mm-dd hh:mm:ss.000");
            for (int c = 0; c < formats.size(); c++) {
                sheet.value(0, c, 1);
                sheet.style(0, c).format(formats.get(c)).set();
            }
        }
        String names = Stream.of(header.split(",", -1))
                .map(name -> "<c t='inlineStr'><is><t>" + name + "</t></is></c>")
                .collect(Collectors.joining());
        try (FileSystem zip = FileSystems.newFileSystem(file)) {
            Files.writeString(
                    zip.getPath("xl/worksheets/sheet1.xml"),
                    "<worksheet><sheetData>"
                            + rows(
                                    31,
                                    k -> row(
                                            k + 1,
                                            k == 0 ? names : cells.apply(k - 1) + "<c><v>" + value(k - 1) + "</v></c>"))
                            + "</sheetData></worksheet>");
        }
        SeriesFile read = SeriesFile.read(file, Hints.NONE);
        assertHolds(read, 30);
        return read;
    }

    private static String row(int number, String cells) {
        var column = new AtomicInteger('A');
        return "<row r='" + number + "'>"
                + Pattern.compile("<c")
                        .matcher(cells)
                        .replaceAll(_ -> "<c r='" + (char) column.getAndIncrement() + number + "'")
                + "</row>";
    }

    /// Day 44,564 of a spreadsheet is 3 January 2022.
    @Test
    void aWorkbookHoldsDatesInSeveralWays() throws IOException {
        assertThat(workbook("date,x", k -> "<c s='1'><f>A" + (k + 1) + "+1</f><v>" + (44564 + k) + "</v></c>")
                        .ending()
                        .dateAfter(1))
                .isEqualTo("2022-02-02");
        assertThat(workbook("date,x", k -> "<c t=\"d\" s='1'><v>" + MONDAY.plusDays(k) + "T00:00:00</v></c>")
                        .ending()
                        .dateAfter(1))
                .isEqualTo("2022-02-02");
        assertThat(workbook(
                                "date,time,x",
                                k -> "<c s='1'><v>" + (44564 + k / 24) + "</v></c><c s='2'><v>" + k % 24 / 24.0
                                        + "</v></c>")
                        .ending()
                        .dateAfter(1))
                .isEqualTo("2022-01-04T06:00");
        assertThat(workbook("time,x", k -> "<c s='3'><v>" + (44564.5 + k / 345600.0) + "</v></c>")
                        .ending()
                        .dateAfter(1))
                .isEqualTo("2022-01-03T12:00:07.500");
    }
}
