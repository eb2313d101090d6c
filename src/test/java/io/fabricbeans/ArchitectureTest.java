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
import org.junit.jupiter.api.Test;

/** Holds the structure that docs/architecture.md describes. */
class ArchitectureTest {
  private static final String BASE = "io.fabricbeans.";
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("io.fabricbeans");
  private static final String BELOW_MONITOR =
      "local formats counters traps graph physical audit health plans routes state history";
  private static final String BELOW_JMX =
      BELOW_MONITOR + " monitor nagios access hindsight scheduler shell jmx.gauges";

  /**
   * What each package may import besides model and runtime. One that is not listed counts as its
   * parent.
   */
  private static final Map<String, String> MAY_IMPORT =
      Map.ofEntries(
          Map.entry("model", ""),
          Map.entry("runtime", ""),
          Map.entry("infiniband.mad", ""),
          Map.entry("infiniband.transport", "infiniband.mad"),
          Map.entry("infiniband.umad", "infiniband.mad infiniband.transport"),
          Map.entry("infiniband.sim", "infiniband.mad infiniband.transport"),
          Map.entry("infiniband.physical", "infiniband.mad infiniband.transport"),
          Map.entry("infiniband", "infiniband.mad infiniband.transport infiniband.physical"),
          Map.entry("omnipath", ""),
          Map.entry("local", ""),
          Map.entry("formats", ""),
          Map.entry("opensm", "formats"),
          Map.entry("counters", ""),
          Map.entry("traps", ""),
          Map.entry("graph", ""),
          Map.entry("physical", ""),
          Map.entry("audit", "formats"),
          Map.entry("health", "counters traps graph formats physical audit"),
          Map.entry("plans", "formats audit health"),
          Map.entry("routes", "audit health"),
          Map.entry("state", "counters audit health physical"),
          Map.entry("monitor", BELOW_MONITOR),
          Map.entry("access", ""),
          Map.entry("history", "counters physical health state"),
          Map.entry("hindsight", "health history monitor"),
          Map.entry("scheduler", "formats audit health"),
          Map.entry("jmx.gauges", BELOW_MONITOR),
          Map.entry("shell", BELOW_MONITOR + " monitor hindsight jmx.gauges"),
          Map.entry("nagios", "physical health monitor"),
          Map.entry("jmx", BELOW_JMX),
          Map.entry("http", BELOW_JMX + " jmx"));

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
        .resideOutsideOfPackages(BASE + "app..", BASE + "http..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "io.quarkus..",
            "io.smallrye..",
            "io.vertx..",
            "jakarta..",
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
