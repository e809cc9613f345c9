package dev.forager;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  /** A package may use only those before it. */
  private static final List<String> LAYERS =
      List.of(
          "error",
          "plan",
          "bytes",
          "storage",
          "regex",
          "vector",
          "format",
          "source",
          "guess",
          "exec",
          "function",
          "sink",
          "catalog",
          "table",
          "sql",
          "task",
          "beam",
          "session",
          "api",
          "cli");

  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.forager");

  private static int layer(JavaClass type) {
    return LAYERS.indexOf(type.getPackageName().split("\\.", -1)[2]);
  }

  @Test
  void packagesUseOnlyLowerOnes() {
    assertThat(CLASSES).allMatch(type -> layer(type) >= 0, "in a known package");
    assertThat(CLASSES.stream().flatMap(type -> type.getDirectDependenciesFromSelf().stream()))
        .filteredOn(use -> use.getTargetClass().getPackageName().startsWith("dev.forager."))
        .filteredOn(use -> layer(use.getTargetClass()) > layer(use.getOriginClass()))
        .isEmpty();
    slices().matching("dev.forager.(*)..").should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void onlyTwoPackagesKnowBeam() {
    noClasses()
        .that()
        .resideOutsideOfPackages("dev.forager.beam..", "dev.forager.api..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.apache.beam..")
        .check(CLASSES);
  }
}
