package io.fabricbeans.sources.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabricbeans.monitor.Watch;
import java.io.IOException;
import java.nio.file.Files;
import java.util.stream.Stream;
import javax.management.JMException;
import javax.management.ObjectName;
import javax.management.openmbean.CompositeData;
import org.junit.jupiter.api.Test;

/** Devices that are renamed, replaced and repaired while the daemon runs. */
class LocalRepairsTest extends WatchedHost {
  private void rename(String from, String to) throws IOException {
    Files.move(tree.path(from), tree.path(to));
  }

  private void remove(String device) throws IOException {
    Files.move(tree.path(device), tree.root().resolve("gone-" + device));
  }

  @Test
  void aRenamedDeviceKeepsItsPast() throws Exception {
    start();
    rename("mlx5_0", "ibp24s0");
    poll();
    assertThat(check("")).startsWith("FABRIC LOCAL OK: 1 of 1 port active");

    rename("ibp24s0", "rail0");
    tree.set("rail0", "rate", "50 Gb/sec (1X HDR)");
    tree.set("rail0", "counters/link_downed", "1");
    poll();
    assertThat(check(""))
        .contains("rail0:1: 1X HDR, but earlier ran at 4X HDR", "rail0:1: LinkDownedCounter +1");
  }

  @Test
  void devicesThatSwapNamesDoNotSwapRatesOrErrors() throws Exception {
    tree.add("mlx5_1", "InfiniBand", "100 Gb/sec (4X EDR)")
        .set("mlx5_1", "counters/symbol_error", "5000");
    start();
    rename("mlx5_0", "other");
    rename("mlx5_1", "mlx5_0");
    rename("other", "mlx5_1");
    poll();

    assertThat(check("")).startsWith("FABRIC LOCAL OK: 2 of 2 ports active");
  }

  @Test
  void aLostAdapterIsNamedByItsGuidWhenAnotherTakesItsName() throws Exception {
    tree.add("mlx5_1", "InfiniBand", HDR);
    start();
    remove("mlx5_0");
    rename("mlx5_1", "mlx5_0");
    poll();

    assertThat(check(""))
        .startsWith("FABRIC LOCAL CRITICAL: 1 of 2 ports active")
        .contains("mlx5_0:1 (0x0002c903000000a0) has disappeared");
    operate("acceptBaseline", "mlx5_0:1 (0x0002c903000000a0)");
    assertThat(check("")).startsWith("FABRIC LOCAL OK: 1 of 1 port active");
  }

  @Test
  void aNewAdapterInAnOldPlaceBringsNoErrorsWithIt() throws Exception {
    start();
    remove("mlx5_0");
    tree.add("mlx5_0", "InfiniBand", HDR).set("mlx5_0", "counters/symbol_error", "5000");
    poll();

    assertThat(check("")).startsWith("FABRIC LOCAL OK: 1 of 1 port active");
  }

  @Test
  void theStatusOfADaemonWithNoFabricHasItsOwnPorts() throws Exception {
    start();
    tree.set("mlx5_0", "counters/symbol_error", "5000");
    poll();

    CompositeData[] lines =
        (CompositeData[])
            server.invoke(new ObjectName("fabricbeans:type=Monitor"), "status", null, null);

    assertThat(lines)
        .extracting(line -> line.get("section") + " " + line.get("name") + " " + line.get("status"))
        .containsExactly("check monitor OK", "check local CRITICAL", "finding local CRITICAL");
  }

  private Object operate(String operation, String... arguments) throws JMException {
    return server.invoke(
        new ObjectName("fabricbeans:type=Host"),
        operation,
        arguments,
        Stream.of(arguments).map(each -> String.class.getName()).toArray(String[]::new));
  }

  @Test
  void closingARepairForgivesWhatCameBeforeItAndNothingAfter() throws Exception {
    tree.add("mlx5_1", "InfiniBand", HDR);
    start();
    tree.set("mlx5_0", "counters/local_link_integrity_errors", "15");
    tree.set("mlx5_1", "counters/link_downed", "1");
    poll();
    operate("silence", "mlx5_0", "2h", "new cable");
    operate("previewRepaired", "mlx5_1");
    tree.set("mlx5_0", "counters/local_link_integrity_errors", "0");
    tree.set("mlx5_0", "counters/link_downed", "2");

    assertThat(operate("repaired", "MLX5_0:1")).asString().contains("silence ended");
    Watch.until(
        () -> fabrics.local().state(fabrics.localPorts().get(0)).counters().saturated().isEmpty());
    poll();
    assertThat(check(""))
        .contains("mlx5_1:1: LinkDownedCounter +1")
        .doesNotContain("mlx5_0", "silenced");

    tree.set("mlx5_0", "counters/link_downed", "3");
    poll();
    assertThat(check("")).contains("mlx5_0:1: LinkDownedCounter +1");
  }

  @Test
  void whatIsSlowOrGoneIsNotRepairedButCanBeAccepted() throws Exception {
    tree.add("mlx5_1", "InfiniBand", HDR);
    start();
    tree.set("mlx5_0", "rate", "100 Gb/sec (2X HDR)");
    remove("mlx5_1");
    poll();

    assertThatThrownBy(() -> operate("repaired", "all"))
        .hasMessageContainingAll("mlx5_0:1 is slow", "mlx5_1:1 has disappeared");
    assertThatThrownBy(() -> operate("repaired", "mlx5_7")).hasMessageContaining("mlx5_0:1");
    operate("previewAcceptBaseline", "all");
    assertThat(check("")).startsWith("FABRIC LOCAL CRITICAL");
    operate("acceptBaseline", "all");
    assertThat(check("")).startsWith("FABRIC LOCAL OK: 1 of 1 port active");
  }

  @Test
  void aSilenceCoversItsOwnPortUntilItEnds() throws Exception {
    tree.add("mlx5_1", "InfiniBand", HDR).set("mlx5_1", "state", "1: DOWN");
    start();
    operate("silence", "mlx5_1", "45s", "new cable");

    assertThat(check("")).startsWith("FABRIC LOCAL OK").contains("1 silenced");
    assertThat(check("min-active=2")).startsWith("FABRIC LOCAL OK").contains("1 silenced");
    assertThat(check("min-active=3")).startsWith("FABRIC LOCAL CRITICAL");
    assertThat(check("min-rate=400")).startsWith("FABRIC LOCAL CRITICAL");
    operate("silence", "all", "1h", "firmware");
    assertThat(check("min-active=3&min-rate=400"))
        .startsWith("FABRIC LOCAL OK")
        .contains("2 silenced");
    operate("unsilence", "all");
    poll();
    assertThat(check("")).startsWith("FABRIC LOCAL OK");
    poll();
    assertThat(check("")).startsWith("FABRIC LOCAL CRITICAL");
  }
}
