package dev.forager;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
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

  /** Twenty classes and a package-info.java. */
  private static final int MOST_FILES = 21;

  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(location -> !location.contains("test-classes"))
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

  @Test
  void subpackagesOfOnePackageAreFreeOfCycles() {
    CLASSES.stream()
        .map(type -> type.getPackageName().replaceFirst("\\.\\w+$", ""))
        .distinct()
        .forEach(parent ->
            slices().matching(parent + ".(*)..").should().beFreeOfCycles().check(CLASSES));
  }

  @Test
  void thriftTypesStayWithTheMetastore() {
    noClasses()
        .that()
        .resideOutsideOfPackages("dev.forager.catalog..", "dev.forager.table.hive..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.apache.hadoop.hive.metastore.api..", "org.apache.thrift..")
        .check(CLASSES);
  }

  @Test
  void aClassNameMeansOneThing() throws IOException {
    assertThat(
            sources("src").stream()
                .map(file -> file.getFileName().toString())
                .filter(name -> !name.equals("package-info.java")))
        .doesNotHaveDuplicates();
    assertThat(namesOf(JavaClass::isMemberClass))
        .doesNotContainAnyElementsOf(namesOf(JavaClass::isTopLevelClass));
  }

  @Test
  void foldersAreSmallAndExplained() throws IOException {
    assertThat(sources("src").stream().collect(groupingBy(Path::getParent, counting())))
        .allSatisfy(
            (folder, files) -> assertThat(files).as("%s", folder).isLessThanOrEqualTo(MOST_FILES));
    assertThat(sources("src/main"))
        .allSatisfy(file -> assertThat(file.resolveSibling("package-info.java")).exists());
  }

  private static List<String> namesOf(Predicate<JavaClass> kind) {
    return CLASSES.stream().filter(kind).map(JavaClass::getSimpleName).toList();
  }

  private static List<Path> sources(String folder) throws IOException {
    try (Stream<Path> files = Files.walk(Path.of(folder))) {
      return files.filter(file -> file.toString().endsWith(".java")).toList();
    }
  }
}
