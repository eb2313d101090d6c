package io.fabricbeans.outputs.nagios.objects;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabricbeans.outputs.nagios.ServicePlan;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SiteTest {
  private static final ServicePlan PLAN =
      new ServicePlan(
          "fabricbeans",
          "fabric-node",
          Duration.ofMinutes(1),
          Duration.ofMinutes(15),
          null,
          List.of());
  private static final DaemonAddress LOCAL = new DaemonAddress("::1", 8778, false, null, null);

  private static Site site(String... hosts) {
    return new Site(PLAN, List.of("fabric0"), List.of(hosts), false, LOCAL, null, null, Map.of());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a\n}\ndefine host {",
        "a\" {} object Host \"b",
        "$(reboot)",
        "a;b",
        "a!b",
        "a,b",
        "*",
        "-a",
        "null",
        "nöde",
        "a\n",
        ""
      })
  void aNameThatIsNotPlainChangesNothing(String hostile) {
    Site site = site("node1", hostile);

    assertThat(NagiosObjects.of(site)).isEqualTo(NagiosObjects.of(site("node1")));
    assertThat(IcingaObjects.of(site)).isEqualTo(IcingaObjects.of(site("node1")));
    assertThat(site.skippedHosts()).containsExactly(hostile);
  }

  @Test
  void definesEachHostOnceWhateverItsCaseOrTheOrderOfItsAdapters() {
    assertThat(site("NODE1", "node1", "fabricbeans").definedHosts())
        .isEqualTo(site("fabricbeans", "node1", "NODE1").definedHosts())
        .containsExactly("fabricbeans", "node1");
  }

  @Test
  void refusesOtherValuesThatWouldNeedQuoting() {
    assertThatThrownBy(() -> new DaemonAddress("h", 1, true, Path.of("/etc/$USER1$"), null))
        .hasMessageContaining("/etc/$USER1$");
    assertThatThrownBy(
            () -> new Site(PLAN, List.of("a\"b"), List.of(), false, null, null, null, Map.of()))
        .hasMessageContaining("fabric");
    assertThatThrownBy(
            () -> new Site(PLAN, List.of(), List.of(), false, null, "a\nb", null, Map.of()))
        .hasMessageContaining("template");
  }
}
