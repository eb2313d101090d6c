package io.fabricbeans;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Holds the structure that docs/architecture.md describes. */
@Tag("slow")
class ArchitectureTest {
  private static final String BASE = "io.fabricbeans.";
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("io.fabricbeans");
  private static final String RULES =
      "formats traps snapshot health health.audit health.partitions";
  private static final String QUERIES = RULES + " state state.history queries queries.routes";

  /**
   * What each package may import besides model and runtime. One that is not listed counts as its
   * parent.
   */
  private static final Map<String, String> MAY_IMPORT =
      Map.ofEntries(
          Map.entry("model", ""),
          Map.entry("runtime", ""),
          Map.entry("formats", ""),
          Map.entry("infiniband.mad", ""),
          Map.entry("infiniband.transport", "infiniband.mad"),
          Map.entry("infiniband.umad", "infiniband.mad infiniband.transport"),
          Map.entry("infiniband.sim", "infiniband.mad infiniband.transport"),
          Map.entry("infiniband.physical", "infiniband.mad infiniband.transport"),
          Map.entry("infiniband.keys", "formats"),
          Map.entry(
              "infiniband",
              "infiniband.keys infiniband.mad infiniband.transport infiniband.physical"),
          Map.entry("sources.omnipath", ""),
          Map.entry("sources.local", ""),
          Map.entry("sources.opensm", "formats"),
          Map.entry("traps", ""),
          Map.entry("health.audit", "formats"),
          Map.entry("health.partitions", "health.audit"),
          Map.entry("snapshot", "formats health.audit health.partitions"),
          Map.entry("health", RULES),
          Map.entry("state", RULES),
          Map.entry("state.history", RULES + " state"),
          Map.entry("state.backup", RULES + " state state.history access"),
          Map.entry("sources.files", RULES + " state"),
          Map.entry("queries.routes", RULES),
          Map.entry("queries", RULES + " state.history queries.routes"),
          Map.entry("monitor", RULES + " state state.history queries.routes"),
          Map.entry("diagnose", QUERIES + " monitor"),
          Map.entry("outputs.acceptance", RULES + " state diagnose"),
          Map.entry("access", ""),
          Map.entry("outputs.messages", RULES + " state monitor"),
          Map.entry("outputs.nagios", RULES + " monitor"),
          Map.entry("jmx", QUERIES + " monitor access outputs.nagios"),
          Map.entry("outputs.http", QUERIES + " monitor access outputs.nagios jmx"));

  @Test
  void packagesImportOnlyWhatLiesBelowThem() {
    Set<String> forbidden = new TreeSet<>();
    for (JavaClass origin : PRODUCT) {
      String from = layer(origin.getPackageName());
      if (!from.equals("app") && !from.equals("cli")) {
        List<String> allowed =
            List.of((from + " model runtime " + MAY_IMPORT.getOrDefault(from, "")).split(" "));
        origin.getDirectDependenciesFromSelf().stream()
            .map(dependency -> dependency.getTargetClass().getPackageName())
            .filter(target -> target.startsWith(BASE) && !allowed.contains(layer(target)))
            .forEach(target -> forbidden.add(origin.getName() + " imports " + target));
      }
    }
    assertThat(forbidden).isEmpty();
  }

  @Test
  void thereAreNoCycles() {
    slices().matching(BASE + "(**)").should().beFreeOfCycles().check(PRODUCT);
  }

  @Test
  void onlyTheNativeBindingsUseJna() {
    noClasses()
        .that()
        .resideOutsideOfPackages("..umad..", "..opamgt..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("com.sun.jna..")
        .check(PRODUCT);
  }

  @Test
  void onlyAppAndHttpUseQuarkusOrCdi() {
    noClasses()
        .that()
        .resideOutsideOfPackages(BASE + "app..", BASE + "outputs.http..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "io.quarkus..",
            "io.smallrye..",
            "io.vertx..",
            "jakarta.enterprise..",
            "jakarta.inject..",
            "org.eclipse.microprofile..")
        .check(PRODUCT);
  }

  private static String layer(String packageName) {
    String layer = packageName.substring(BASE.length());
    while (!MAY_IMPORT.containsKey(layer) && layer.contains(".")) {
      layer = layer.substring(0, layer.lastIndexOf('.'));
    }
    return layer;
  }
}
