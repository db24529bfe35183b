package org.qrc4j.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
    /// Each package may use only those before it.
    private static final List<String> ORDER = Stream.of(
                    "",
                    ".random",
                    ".algebra",
                    ".operator",
                    ".model",
                    ".engine",
                    ".measurement",
                    ".readout",
                    ".task",
                    ".statistics",
                    ".search",
                    ".diagnostics",
                    ".experiment",
                    ".design",
                    ".seasonal",
                    ".forecast",
                    ".paper",
                    ".paper.studies",
                    ".cli.files",
                    ".cli.series",
                    ".cli.report",
                    ".cli.command")
            .map(name -> "org.qrc4j" + name)
            .toList();

    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("org.qrc4j");

    @Test
    void everyPackageHasItsPlace() {
        assertThat(CLASSES.stream().map(type -> type.getPackageName()).distinct())
                .containsExactlyInAnyOrderElementsOf(ORDER);
    }

    @Test
    void dependenciesPointOneWay() {
        for (int k = 0; k + 1 < ORDER.size(); k++) {
            String[] later = ORDER.subList(k + 1, ORDER.size()).toArray(String[]::new);
            noClasses()
                    .that()
                    .resideInAPackage(ORDER.get(k))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(later)
                    .check(CLASSES);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "jdk.incubator.vector.., Kernel",
        "org.bytedeco.., Lapack",
        "org.jetbrains.letsPlot.., Plot",
        "org.tomlj.., Section"
    })
    void eachHeavyLibraryHasOneDoor(String library, String door) {
        noClasses()
                .that()
                .doNotHaveSimpleName(door)
                .should()
                .dependOnClassesThat()
                .resideInAPackage(library)
                .check(CLASSES);
    }
}
