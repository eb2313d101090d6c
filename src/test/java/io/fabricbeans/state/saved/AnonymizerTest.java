package io.fabricbeans.state.saved;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.diagnose.Soak;
import io.fabricbeans.health.Situation;
import io.fabricbeans.health.checks.FabricCheck;
import io.fabricbeans.health.checks.Verdicts;
import io.fabricbeans.health.findings.Group;
import io.fabricbeans.infiniband.InfinibandFinder;
import io.fabricbeans.infiniband.InfinibandSettings;
import io.fabricbeans.infiniband.sim.Demo;
import io.fabricbeans.infiniband.sim.DemoScenario;
import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.model.AttachmentFinder;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.ModelAndFirmware;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.RequestRecord;
import io.fabricbeans.monitor.FabricListener;
import io.fabricbeans.monitor.MonitorSettings;
import io.fabricbeans.monitor.Watch;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.baseline.KnownNode;
import io.fabricbeans.snapshot.baseline.Location;
import io.fabricbeans.snapshot.baseline.Remarks;
import io.fabricbeans.snapshot.physical.NodeDiagnostics;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
class AnonymizerTest {
  private static final HexFormat HEX = HexFormat.of();

  /** How many groups there are of each kind, status and size, silenced or not. */
  static Map<String, Long> findings(SavedFabric fabric) {
    Verdicts verdicts = fabric.verdicts();
    return Stream.of(FabricCheck.values())
        .map(verdicts::of)
        .flatMap(
            verdict ->
                Stream.concat(
                    verdict.groups().stream().map(AnonymizerTest::sort),
                    verdict.silenced().stream().map(group -> "silenced " + sort(group))))
        .collect(Collectors.groupingBy(sort -> sort, TreeMap::new, Collectors.counting()));
  }

  private static String sort(Group group) {
    return group.worst().kind() + " " + group.status() + " " + group.members().size();
  }

  private static String text(SavedFabric fabric) throws IOException {
    return Snapshots.text(fabric).toLowerCase(Locale.ROOT);
  }

  /** Every name, GUID and serial number: as text, as its bytes in hexadecimal, and as a number. */
  private static List<String> originals(SavedFabric fabric, String... more) {
    Snapshot snapshot = fabric.snapshot();
    List<String> texts = new ArrayList<>(List.of(more));
    List<Guid> guids = new ArrayList<>();
    for (KnownNode node : snapshot.inventory().baseline().nodes().values()) {
      guids.addAll(List.of(node.guid(), node.hardware().systemImageGuid()));
      texts.add(node.aggregationNode() ? null : node.description());
      texts.add(node.host());
      NodeDiagnostics device = snapshot.physical().node(node.guid());
      texts.add(device.device().serialNumber());
      Stream.ofNullable(device.supplies())
          .flatMap(supplies -> supplies.value().stream())
          .forEach(supply -> texts.add(supply.serialNumber()));
    }
    for (Port port : snapshot.topology().ports().toList()) {
      guids.add(port.address().portGuid());
      texts.add(snapshot.physical().port(port.id()).serialNumber());
      texts.add(snapshot.physical().port(port.id()).formerSerial());
    }
    return Stream.concat(
            texts.stream()
                .filter(Objects::nonNull)
                .flatMap(
                    text -> Stream.of(text, HEX.formatHex(text.getBytes(StandardCharsets.UTF_8)))),
            guids.stream()
                .flatMap(
                    guid ->
                        Stream.of(
                            guid.digits(),
                            "" + guid.value(),
                            HEX.toHexDigits(Long.reverseBytes(guid.value())))))
        .map(each -> each.toLowerCase(Locale.ROOT))
        .distinct()
        .toList();
  }

  private static void assertAnonymizes(SavedFabric fabric, String... more) throws Exception {
    SavedFabric anonymous = new Anonymizer(List.of(fabric)).of(fabric);
    String text = text(anonymous);

    assertThat(findings(anonymous)).isEqualTo(findings(fabric)).hasSizeGreaterThan(3);
    assertThat(text(fabric)).contains(more);
    assertThat(originals(fabric, more)).filteredOn(text::contains).isEmpty();
    assertThat(anonymous.requests()).hasSameSizeAs(fabric.requests());
  }

  @Test
  void theDemoKeepsItsFindingsAndItsReplies() throws Exception {
    try (Demo demo = Demo.start(DemoScenario.DEFAULT)) {
      demo.burst();
      AttachmentFinder finder = new InfinibandFinder(demo.hostPorts(), InfinibandSettings.DEFAULT);
      SavedFabric fabric =
          Soak.run(
                  MonitorSettings.DEFAULTS,
                  List.of(finder),
                  List.of(),
                  new FabricListener() {},
                  Duration.ZERO,
                  doing -> {})
              .fabrics()
              .get(0)
              .fabric();

      assertThat(fabric.requests())
          .hasSizeGreaterThan(30)
          .allMatch(each -> each.answered() == 0 || each.answer() != null);
      assertAnonymizes(fabric, "leaf01");
    }
  }

  @Test
  void aDaemonsSnapshotLosesItsUsersReasonsRacksAndSentences() throws Exception {
    FatTree tree = Watch.TREE;
    try (Watch watch = new Watch().start()) {
      SampleFabric.on(watch);
      watch.sim.port(tree.downlink(2)).replaceCable("ZX9-SECOND");
      watch.fabric().inspect("leaf01");
      watch.sim.node(tree.host(3)).describeAs("bygone HCA-1");
      watch.sim.node(tree.host(4)).describeAs("Übermut-7.lab.example mlx5_0");
      watch.sweep();
      watch.fabric().silences().silence("leaf03[1]", "1h", "ticket 4711", "wilhelmina");
      watch.sim.node(tree.host(3)).describeAs("node0003 HCA-1");
      watch.sweep();
      SavedFabric saved = watch.fabric().saved();
      Inventory inventory = saved.snapshot().inventory();
      Remarks remarks =
          inventory
              .baseline()
              .remarks()
              .located(Map.of(tree.leaf(1), new Location("hall-b-17", "40")));
      Situation was = saved.situation();
      Snapshot racked =
          saved.snapshot().with(inventory.against(inventory.baseline().with(remarks)));

      assertAnonymizes(
          new SavedFabric(
              "skunkworks",
              saved.technology(),
              true,
              new Situation(
                  racked,
                  was.traps(),
                  was.trapSources(),
                  true,
                  was.thresholds(),
                  was.pollInterval(),
                  was.now(),
                  was.traits()),
              saved.clockOffset(),
              saved.findings(),
              saved.traps(),
              saved.events(),
              List.of("manager.example does not answer"),
              // A device may put anything anywhere.
              List.of(
                  new RequestRecord(
                      new ModelAndFirmware(1, 2, "3"),
                      "MTMP",
                      1,
                      0,
                      0,
                      "00"
                          + tree.leaf(1).digits()
                          + HEX.formatHex("ZX9-SECOND".getBytes(StandardCharsets.UTF_8)),
                      null)),
              List.of()),
          "skunkworks",
          "hall-b-17",
          "ticket 4711",
          "wilhelmina",
          "bygone",
          "übermut",
          "manager.example",
          "zx9-second");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "gpu07 mlx5_0 | zb1 mlx5_0",
        "GPU07.Site:mlx5_10 | ZB1.Zc:mlx5_10",
        "HCA-2 intel-3 | HCA-2 zb-1",
        "zeta/ib0 | zqb/ib0",
        "MF0;core1:MCS8500/L04/U2 | MF0;zb1:MCS8500/L04/U2",
        "MT4123 ConnectX6 Mellanox Technologies | MT4123 ConnectX6 Mellanox Technologies",
        "Mellanox Technologies Aggregation Node | Mellanox Technologies Aggregation Node",
        "acme Aggregation Node | zb Aggregation Node",
        "localhost.acme HCA-1 | localhost.zb HCA-1",
        "10.20.30.40 qib0 | 1.2.3.4 qib0"
      })
  void aNameKeepsWhatTheRulesGoBy(String original, String expected) {
    Pseudonyms pseudonyms = new Pseudonyms();
    pseudonyms.name(original);
    pseudonyms.rank();

    assertThat(pseudonyms.name(original)).isEqualTo(expected);
  }
}
