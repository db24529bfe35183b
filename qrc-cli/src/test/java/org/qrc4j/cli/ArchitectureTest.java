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
                    ".step",
                    ".model",
                    ".engine",
                    ".engine.pauli",
                    ".engine.unitary",
                    ".engine.ket",
                    ".measurement",
                    ".machine",
                    ".readout",
                    ".task",
                    ".statistics",
                    ".search",
                    ".diagnostics",
                    ".experiment",
                    ".design",
                    ".seasonal",
                    ".forecast",
                    ".paper.methods",
                    ".paper",
                    ".paper.studies",
                    ".io.disk",
                    ".io.series",
                    ".io.codec",
                    ".io.results",
                    ".report",
                    ".workflow",
                    ".bridge",
                    ".cli")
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
    @CsvSource({"task, engine..", "readout, engine..", "task, model"})
    void somePackagesKnowLessThanTheirPlaceAllows(String user, String unknown) {
        noClasses()
                .that()
                .resideInAPackage("org.qrc4j." + user)
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.qrc4j." + unknown)
                .check(CLASSES);
    }

    @Test
    void aBackEndIsReachedOnlyThroughItsInterface() {
        noClasses()
                .that()
                .resideOutsideOfPackage("org.qrc4j.engine.*")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.qrc4j.engine.*")
                .check(CLASSES);
    }

    @Test
    void noTwoTypesShareAName() {
        assertThat(CLASSES.stream()
                        .map(type -> type.getSimpleName())
                        .filter(name -> !name.isEmpty() && !name.equals("package-info")))
                .doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @CsvSource({"jdk.incubator.vector.., .*Kernel", "org.jetbrains.letsPlot.., Plot", "org.tomlj.., Section"})
    void eachHeavyLibraryHasOneDoor(String library, String door) {
        noClasses()
                .that()
                .haveNameNotMatching(".*\\." + door)
                .should()
                .dependOnClassesThat()
                .resideInAPackage(library)
                .check(CLASSES);
    }
}
