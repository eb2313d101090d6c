package io.fabricbeans.sources.local;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.model.LocalPort;
import io.fabricbeans.monitor.Watch;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javax.management.ObjectName;
import javax.management.openmbean.TabularData;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Sysfs, through the monitor, to the LocalPort beans and the local check. */
class LocalOnlyTest extends WatchedHost {
  @Test
  void tellsTheThreeKindsOfPortApartAndCountsEachInItsOwnUnit() throws Exception {
    tree.add("hfi1_0", "InfiniBand", "100 Gb/sec (4X EDR)")
        .add("mlx5_bond_0", "Ethernet", "25 Gb/sec (1X EDR)");
    start();
    tree.set("mlx5_0", "counters/port_xmit_data", "3000");
    tree.set("hfi1_0", "counters/port_xmit_data", "3000");
    poll();

    String[] attributes = {
      "Technology", "State", "Speed", "RateGbps", "XmitBytes", "XmitBytesPerSecond"
    };
    assertThat(read("mlx5_0", attributes))
        .containsExactly("InfiniBand", "Active", "HDR", 200.0, 12_000L, 400.0);
    assertThat(read("hfi1_0", attributes))
        .containsExactly("Omni-Path", "Active", "25G", 100.0, 24_000L, 800.0);
    assertThat(read("mlx5_bond_0", "Technology", "RateGbps", "PortGuid"))
        .containsExactly("Ethernet", 25.0, null);
    assertThat(read("mlx5_0", "Lid", "PortGuid", "Firmware"))
        .containsExactly(31, "0x0002c903000000a1", "1.2.3");
    TabularData own = (TabularData) read("mlx5_0", "HwCounters").get(0);
    assertThat(own.size()).isEqualTo(1);
    assertThat(own.get(new Object[] {"out_of_buffer"}).get("value"))
        .isEqualTo(BigInteger.valueOf(3));
    assertThat(check(""))
        .startsWith("FABRIC LOCAL OK: 2 of 2 ports active (1 Ethernet port not judged)");
    assertThat(publisher.checks().run("monitor", "").output()).startsWith("FABRIC MONITOR OK");
    assertThat(server.getAttribute(new ObjectName("fabricbeans:type=Check,name=local"), "Status"))
        .isEqualTo("OK");
  }

  @ParameterizedTest
  @CsvSource({
    "state, State Active",
    "phys_state, PhysicalState",
    "rate, RateGbps Width Speed",
    "link_layer, Technology",
    "lid, Lid",
    "lid_mask_count, Lmc",
    "gids/0, PortGuid",
    "counters/symbol_error, SymbolErrorCounter"
  })
  void aFileThatIsGarbageMissingOrUnreadableCostsOnlyItsOwnValue(String file, String lost)
      throws Exception {
    List<String> devices = List.of("garbage", "missing", "unreadable");
    for (String device : devices) {
      tree.add(device, "InfiniBand", HDR)
          .set(device, "gids/0", "fe80:0000:0000:0000:0002:c903:0000:00a1");
    }
    tree.set("garbage", file, "-1 or so");
    Files.delete(tree.path("missing/ports/1/" + file));
    // Permissions do not stop root, but nobody can read a folder as a file.
    Files.delete(tree.path("unreadable/ports/1/" + file));
    Files.createDirectory(tree.path("unreadable/ports/1/" + file));
    start();

    for (String attribute :
        "State Active PhysicalState RateGbps Width Speed Technology Lid Lmc PortGuid SymbolErrorCounter PortRcvErrors"
            .split(" ")) {
      Object sound = read("mlx5_0", attribute).get(0);
      assertThat(sound).isNotNull();
      for (String device : devices) {
        assertThat(read(device, attribute))
            .as(device + " " + attribute)
            .containsExactly(List.of(lost.split(" ")).contains(attribute) ? null : sound);
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "state, '', its state cannot be read",
    "rate, min-rate=100, its rate cannot be read",
    "counters/symbol_error, '', cannot read SymbolErrorCounter"
  })
  void whatCannotBeReadIsNeverOk(String file, String options, String finding) throws Exception {
    tree.set("mlx5_0", file, "99999999999999999999999");
    start();

    assertThat(check(options)).startsWith("FABRIC LOCAL UNKNOWN").contains(finding);
  }

  @ParameterizedTest
  @CsvSource({
    "10 Gb/sec (4X), SDR, 10",
    "2.5 Gb/sec (1X SDR), SDR, 2.5",
    "56 Gb/sec (4X FDR), FDR, 56",
    "1600 Gb/sec (4X GDR), GDR, 1600"
  })
  void readsRatesOfOldAndFutureKernels(String text, String speed, double gbps) throws Exception {
    tree.set("mlx5_0", "rate", text);
    start();

    assertThat(read("mlx5_0", "Speed", "RateGbps")).containsExactly(speed, gbps);
  }

  @Test
  void aDownPortIsCriticalUnlessEnoughOthersAreActive() throws Exception {
    tree.add("mlx5_1", "InfiniBand", "10 Gb/sec (4X SDR)").set("mlx5_1", "state", "1: DOWN");
    tree.set("mlx5_1", "phys_state", "2: Polling");
    start();

    assertThat(read("mlx5_1", "Active", "RateGbps")).containsExactly(false, null);
    assertThat(check(""))
        .startsWith("FABRIC LOCAL CRITICAL")
        .contains("mlx5_1:1 is Down (Polling)");
    assertThat(check("min-active=1&min-rate=200"))
        .startsWith("FABRIC LOCAL OK: 1 of 2 ports active");
    assertThat(check("min-active=2"))
        .startsWith("FABRIC LOCAL CRITICAL")
        .contains("1 active port, expected at least 2");
    assertThat(check("min-active=1&min-rate=400"))
        .startsWith("FABRIC LOCAL CRITICAL")
        .contains("200 Gb/s (4X HDR), expected at least 400 Gb/s");
    assertThat(check("min-rate=fast"))
        .startsWith("FABRIC LOCAL UNKNOWN")
        .contains("--min-rate")
        .hasLineCount(1);
  }

  @Test
  void oldErrorsAreHistoryAndNewOnesAreFindingsOverAReset() throws Exception {
    tree.set("mlx5_0", "counters/symbol_error", "5000");
    start();
    assertThat(check("")).startsWith("FABRIC LOCAL OK");

    tree.set("mlx5_0", "counters/symbol_error", "11");
    tree.set("mlx5_0", "counters/link_downed", "1");
    poll();

    assertThat(check(""))
        .startsWith("FABRIC LOCAL WARNING")
        .contains("SymbolErrorCounter +11, LinkDownedCounter +1");
    assertThat(read("mlx5_0", "SymbolErrorCounter")).containsExactly(5011L);
  }

  @Test
  void aCounterAtItsMaximumIsFlaggedAndNotReadAsIdle() throws Exception {
    tree.set("mlx5_0", "counters/link_downed", "255");
    tree.set("mlx5_0", "counters/port_xmit_data", "4294967295");
    start();
    poll();

    assertThat(read("mlx5_0", "SaturatedCounters", "XmitBytesPerSecond", "RcvBytesPerSecond"))
        .containsExactly(new String[] {"LinkDownedCounter", "PortXmitData"}, null, 0.0);
    assertThat(check(""))
        .startsWith("FABRIC LOCAL WARNING")
        .contains("stuck at their maximum", "LinkDownedCounter", "PortXmitData is stuck");

    tree.set("mlx5_0", "counters/local_link_integrity_errors", "15");
    poll();
    assertThat(check(""))
        .startsWith("FABRIC LOCAL CRITICAL")
        .contains("LocalLinkIntegrityErrors +15 and stuck at its maximum");
  }

  @Test
  void aVirtualFunctionWithoutCountersSaysSo() throws Exception {
    try (Stream<Path> files = Files.list(tree.path("mlx5_0/ports/1/counters"))) {
      files
          .toList()
          .forEach(file -> tree.set("mlx5_0", "counters/" + file.getFileName(), "N/A (no PMA)"));
    }
    start();

    assertThat(check(""))
        .startsWith("FABRIC LOCAL OK: 1 of 1 port active, 1 without error counters");
    assertThat(read("mlx5_0", "SymbolErrorCounter", "RawCounters")).containsOnlyNulls();
  }

  @Test
  void anAdapterThatDisappearsIsCritical() throws Exception {
    tree.add("mlx5_1", "InfiniBand", HDR);
    start();
    Files.move(tree.path("mlx5_1"), tree.root().resolve("gone"));
    poll();
    Watch.until(() -> check("").contains("disappeared"));

    assertThat(check("")).startsWith("FABRIC LOCAL CRITICAL").contains("mlx5_1:1 has disappeared");
  }

  @Test
  void figuresThatAreNotRenewedGoStale() throws Exception {
    start();
    now = now.plusSeconds(600);

    assertThat(check("")).startsWith("FABRIC LOCAL UNKNOWN");
    assertThat(publisher.checks().run("monitor", "").output())
        .startsWith("FABRIC MONITOR CRITICAL");
  }

  @Test
  void noFileOfAnExcludedDeviceOrPortIsOpened() throws Exception {
    for (String device : List.of("mlx5_bond_0", "mlx4_0")) {
      // Opening a pipe that nobody writes to never returns, as on a hung adapter.
      Files.createDirectories(tree.path(device + "/ports/1"));
      assertThat(
              new ProcessBuilder("mkfifo", tree.path(device + "/ports/1/state").toString())
                  .start()
                  .waitFor())
          .isZero();
    }
    start("MLX5_bond*", " mlx4_0:1");

    assertThat(fabrics.localPorts()).extracting(LocalPort::label).containsExactly("mlx5_0:1");
  }

  @Test
  void aHostWithNothingToWatchSaysWhere() throws Exception {
    start("*");

    assertThat(publisher.checks().run("monitor", "").output())
        .startsWith("FABRIC MONITOR CRITICAL")
        .contains("class/infiniband");
    assertThat(check("")).startsWith("FABRIC LOCAL UNKNOWN");
  }

  private void addGpuHostsOtherFunctions() throws IOException {
    tree.add("mlx5_1", "Ethernet", "100 Gb/sec (4X EDR)")
        .add("mlx5_2", "InfiniBand", HDR)
        .add("mlx5_3", "InfiniBand", "100 Gb/sec (4X EDR)");
    Files.createSymbolicLink(
        Files.createDirectories(tree.path("mlx5_2/device")).resolve("physfn"),
        Path.of("../0000:18:00.0"));
    Files.writeString(
        Files.createDirectories(tree.path("mlx5_3/device")).resolve("vpd"),
        "\u0082\0\0VA(MLX:MN=MLNX:SMDL=SW_MNG:MODL=C7010Z");
  }

  @Test
  void aHealthyGpuHostIsOkAndEthernetCountsOnlyWhenAskedFor() throws Exception {
    addGpuHostsOtherFunctions();
    tree.set("mlx5_1", "state", "1: DOWN");
    tree.set("mlx5_2", "state", "1: DOWN");
    tree.set("mlx5_3", "counters/symbol_error", "");
    start();

    assertThat(check(""))
        .startsWith(
            "FABRIC LOCAL OK: 1 of 1 port active (1 Ethernet port, 1 NVSwitch management function,"
                + " 1 virtual function not judged)");
    assertThat(check("ethernet"))
        .startsWith("FABRIC LOCAL CRITICAL: 1 of 2 ports active")
        .contains("mlx5_1:1 is Down");
  }

  @Test
  void noOtherFunctionMakesUpForADeadInfinibandPort() throws Exception {
    addGpuHostsOtherFunctions();
    tree.set("mlx5_0", "state", "1: DOWN");
    start();

    assertThat(check("min-active=1")).startsWith("FABRIC LOCAL CRITICAL: 0 of 1 port active");
  }

  @ParameterizedTest
  @CsvSource({"MT_0000001121, OK", "NVD0000000079, OK", "MT_0000000838, CRITICAL"})
  void anNvSwitchFunctionIsKnownByItsBoardWhenVpdCannotBeRead(String board, String status)
      throws Exception {
    tree.add("mlx5_1", "InfiniBand", "100 Gb/sec (2X HDR)").set("mlx5_1", "state", "2: INIT");
    tree.write("mlx5_1/board_id", board);
    Files.createDirectories(tree.path("mlx5_1/device/vpd"));
    start();

    assertThat(check("")).startsWith("FABRIC LOCAL " + status);
  }

  /** Active ports 1 to 4, which show the GUIDs of mlx5_0. */
  private void addSmiDevice(String name) {
    tree.write(name + "/node_guid", "0002:c903:0000:00a0");
    for (int plane = 1; plane <= 4; plane++) {
      String port = name + "/ports/" + plane;
      tree.write(port + "/state", "4: ACTIVE");
      tree.write(port + "/link_layer", "InfiniBand");
      tree.write(port + "/gids/0", "fe80:0000:0000:0000:0002:c903:0000:00a1");
    }
  }

  @ParameterizedTest
  @CsvSource({"smi0, none, 1 of 2 ports", "planes, mlx5_0, 0 of 1 port"})
  void thePlanesOfAnXdrPortDoNotMakeUpForADeadAdapter(String name, String excluded, String active)
      throws Exception {
    addSmiDevice(name);
    tree.add("mlx5_1", "InfiniBand", HDR).set("mlx5_1", "state", "1: DOWN");
    start(excluded);

    assertThat(check("min-active=2"))
        .startsWith("FABRIC LOCAL CRITICAL: " + active + " active (4 SMI ports not judged)");
  }

  @Test
  void bothPortsOfOneAdapterCount() throws Exception {
    tree.write("mlx5_0/ports/2/state", "4: ACTIVE");
    tree.write("mlx5_0/ports/2/link_layer", "InfiniBand");
    tree.write("mlx5_0/ports/2/gids/0", "fe80:0000:0000:0000:0002:c903:0000:00a2");
    start();

    assertThat(check("min-active=2")).startsWith("FABRIC LOCAL OK: 2 of 2 ports active");
  }

  @Test
  void aHostWithOnlyRoceIsJudgedByIt() throws Exception {
    tree.add("mlx5_0", "Ethernet", HDR).set("mlx5_0", "state", "1: DOWN");
    start();

    assertThat(check("")).startsWith("FABRIC LOCAL CRITICAL: 0 of 1 port active");
  }

  @Test
  void lostLanesAndNewDiscardsAreFindings() throws Exception {
    tree.set("mlx5_0", "counters/port_xmit_discards", "7");
    start();
    tree.set("mlx5_0", "rate", "50 Gb/sec (1X HDR)");
    tree.set("mlx5_0", "counters/port_xmit_discards", "50007");
    poll();

    assertThat(check(""))
        .contains(
            "[CRITICAL] mlx5_0:1: 1X HDR, but earlier ran at 4X HDR",
            "[CRITICAL] mlx5_0:1: PortXmitDiscards +50000");
  }

  @Test
  void aGpuHostWhoseAdaptersNeverCameUpIsNotOk() throws Exception {
    addGpuHostsOtherFunctions();
    tree.set("mlx5_2", "state", "1: DOWN");
    start("mlx5_0");
    assertThat(check("")).startsWith("FABRIC LOCAL CRITICAL");

    stop();
    start("mlx5_0", "mlx5_1", "mlx5_2");
    assertThat(check(""))
        .startsWith("FABRIC LOCAL UNKNOWN: this host has no port to watch (1 NVSwitch");
  }
}
