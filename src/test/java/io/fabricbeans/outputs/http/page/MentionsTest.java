package io.fabricbeans.outputs.http.page;

import static io.fabricbeans.monitor.Watch.TREE;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.health.checks.FabricCheck;
import io.fabricbeans.health.findings.Finding;
import io.fabricbeans.health.findings.Group;
import io.fabricbeans.infiniband.sim.DemoScenario;
import io.fabricbeans.infiniband.sim.WatchedDemo;
import io.fabricbeans.model.PortId;
import io.fabricbeans.monitor.FabricMonitor;
import io.fabricbeans.monitor.Watch;
import io.fabricbeans.outputs.http.page.Mentions.Fragment;
import io.fabricbeans.snapshot.baseline.KnownNode;
import io.fabricbeans.snapshot.baseline.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class MentionsTest {
  private final Watch watch = new Watch();

  @AfterEach
  void stop() {
    watch.close();
  }

  private List<CheckView.Item> findings(String check) {
    return FabricView.of(watch.fabric()).checks().stream()
        .filter(each -> each.name().equals(check))
        .flatMap(each -> each.findings().stream())
        .toList();
  }

  /** With each link in braces. */
  private static String marked(List<Fragment> line) {
    return line.stream()
        .map(
            each ->
                each.place() != null || each.hosts() != null
                    ? "{" + each.text() + "}"
                    : each.text())
        .collect(Collectors.joining());
  }

  @Test
  void aMissingSwitchLinksToItselfAndToItsHosts() {
    watch.start();
    IntStream.rangeClosed(1, 4).forEach(spine -> watch.sim.port(TREE.uplink(3, spine)).unlink());
    watch.sweep();

    List<Fragment> line = findings("topology").get(0).line();

    assertThat(marked(line))
        .startsWith("switch {leaf03}, and behind it 4 hosts ({node[0009-0012]})");
    assertThat(line.get(1).place()).isEqualTo(new Place(TREE.leaf(3), 0, "leaf03"));
  }

  @Test
  void aPortThatAGroupDoesNotNameFollowsItsLine() {
    watch.start();
    IntStream.rangeClosed(1, 2).forEach(spine -> watch.bounce(TREE.uplink(3, spine)));

    CheckView.Item group = findings("links").get(0);

    assertThat(marked(group.line())).contains("switch {leaf03}", "{leaf03[5]} <-> {spine01[3]}");
    assertThat(group.places())
        .extracting(Place::label)
        .containsExactlyInAnyOrder("leaf03[6]", "spine02[3]");
  }

  @Test
  void onlyWholeNamesThatTheDataHoldsBecomeLinks() {
    Mentions mentions = new Mentions(watch.start().fabric().snapshot());
    mentions.node(TREE.leaf(1));

    assertThat(marked(mentions.link("leaf01, leaf010, old-leaf01, leaf02 and leaf01.")))
        .isEqualTo("{leaf01}, leaf010, old-leaf01, leaf02 and {leaf01}.");
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "COMMISSIONING")
  void everyNameInTheDemoIsALinkToAPageThatShowsTheFinding(DemoScenario scenario) {
    try (WatchedDemo demo = WatchedDemo.of(scenario)) {
      FabricMonitor fabric = demo.watch().fabric();
      List<Group> groups =
          Stream.of(FabricCheck.values())
              .flatMap(check -> fabric.verdicts().of(check).groups().stream())
              .toList();
      assertThat(groups).isNotEmpty();
      for (Group group : groups) {
        CheckView.Item finding = CheckView.item(group, fabric.snapshot());
        assertLinked(finding.line(), fabric);
        assertThat(finding.line().stream().map(Fragment::text).collect(Collectors.joining()))
            .isEqualTo(finding.text());
        Mentions.portsIn(finding.line())
            .forEach(
                port ->
                    assertThat(pageOf(port, demo.watch()).check().findings())
                        .as("%s on the page of %s", finding.text(), port)
                        .anyMatch(
                            shown ->
                                group.members().stream()
                                    .map(Finding::detail)
                                    .anyMatch(shown.text()::contains)));
      }
      for (WorkView.Row row : WorkView.of(fabric).rows()) {
        Stream.of(List.of(row.target(), row.ifPulled()), row.ends(), row.evidence())
            .flatMap(List::stream)
            .forEach(line -> assertLinked(line, fabric));
      }
    }
  }

  private static NodeView pageOf(PortId port, Watch watch) {
    FabricMonitor fabric = watch.fabric();
    KnownNode node = fabric.snapshot().inventory().baseline().nodes().get(port.node());
    return NodeView.of(watch.fabrics(), fabric, fabric.verdicts(), node, port.number());
  }

  /** No name of the fabric, host list or port number is left in the plain text. */
  private static void assertLinked(List<Fragment> line, FabricMonitor fabric) {
    Names names = fabric.snapshot().names();
    List<String> all = new ArrayList<>(names.hosts().keySet());
    fabric
        .snapshot()
        .inventory()
        .baseline()
        .nodes()
        .keySet()
        .forEach(node -> all.add(names.show(node)));
    assertThat(marked(line).replaceAll("\\{.*?}", ""))
        .as(marked(line))
        .satisfies(plain -> assertThat(all).filteredOn(plain::contains).isEmpty())
        .doesNotContainPattern("\\[\\d");
  }
}
