package io.fabricbeans.outputs.http.metrics;

import static io.fabricbeans.monitor.Watch.TREE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.PortId;
import io.fabricbeans.monitor.Watch;
import io.fabricbeans.state.MemoryStore;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScrapeTest {
  private final Watch watch = new Watch();

  @AfterEach
  void stop() {
    watch.close();
  }

  /** The samples, given parameters as name and value in turn. */
  private List<String> scrape(String... parameters) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Scrape.parse(
            IntStream.range(0, parameters.length / 2)
                .mapToObj(index -> Map.entry(parameters[2 * index], parameters[2 * index + 1]))
                .toList(),
            watch.fabrics())
        .writeTo(out);
    return out.toString(StandardCharsets.UTF_8)
        .lines()
        .filter(line -> !line.startsWith("#"))
        .toList();
  }

  private List<String> about(PortId port) throws IOException {
    return scrape().stream()
        .filter(
            line ->
                line.contains(",guid=\"" + port.node())
                    && line.contains(",port=\"" + port.number() + "\""))
        .toList();
  }

  private static Map<String, Double> values(List<String> samples) {
    return samples.stream()
        .collect(
            Collectors.toMap(
                line -> line.substring("fabricbeans_".length(), line.indexOf('{')),
                line -> Double.valueOf(line.substring(line.lastIndexOf(' '))),
                Math::max));
  }

  @Test
  void givesAPortsStateRateAndTotalsWithBothEndsNamed() throws IOException {
    watch.sim.port(TREE.downlink(2)).set(Counter.SYMBOL_ERRORS, 7).set(Counter.XMIT_DATA, 1000);
    watch.start();

    assertThat(about(TREE.downlink(2)))
        .allMatch(
            line ->
                line.contains("node=\"leaf01\"")
                    && line.contains("peer_node=\"node0002 mlx5_0\",peer_port=\"1\""));
    assertThat(values(about(TREE.downlink(2))))
        .containsEntry("port_state", 4.0)
        .containsEntry("port_rate_bytes_per_second", 25e9)
        .containsEntry("port_symbol_errors_total", 7.0)
        .containsEntry("port_xmit_bytes_total", 4000.0);
  }

  @Test
  void aPulledCableKeepsItsLabelsAndLosesWhatIsNotKnown() throws IOException {
    watch.start().sim.port(TREE.downlink(2)).unlink();
    watch.sweep();

    assertThat(about(TREE.downlink(2)))
        .allMatch(line -> line.contains("peer_node=\"node0002 mlx5_0\""));
    assertThat(values(about(TREE.downlink(2))))
        .containsOnlyKeys("port_state", "port_info", "port_flaps_total")
        .containsEntry("port_state", 1.0);
    assertThat(values(about(TREE.hostPort(2)))).doesNotContainKey("port_state");
  }

  @Test
  void leavesOutTheTotalsOfAPortThatStoppedAnswering() throws IOException {
    watch.start().sim.node(TREE.host(3)).countersSilent(true);
    watch.poll();

    assertThat(values(about(TREE.hostPort(3))))
        .containsKey("port_state")
        .doesNotContainKey("port_rcv_bytes_total");
  }

  @Test
  void flagsACounterThatIsStuckAtItsMaximum() throws IOException {
    watch.sim.port(TREE.downlink(2)).set(Counter.SYMBOL_ERRORS, -1);
    watch.start();

    assertThat(scrape())
        .filteredOn(line -> line.startsWith("fabricbeans_port_saturated"))
        .singleElement()
        .asString()
        .contains("counter=\"SymbolErrorCounter\"", "node0002");
  }

  @Test
  void staleDataIsLeftOutAndSaysWhy() throws IOException {
    watch.start().pass(Duration.ofMinutes(5));

    assertThat(scrape())
        .contains(
            "fabricbeans_fabric_up{fabric=\"fabric0\"} 0.0",
            "fabricbeans_counters_age_seconds{fabric=\"fabric0\"} 300.0",
            "fabricbeans_check_status{check=\"links\",fabric=\"fabric0\"} 3.0",
            "fabricbeans_check_status{check=\"monitor\"} 2.0")
        .noneMatch(line -> line.matches("fabricbeans_(port_|switches|check_findings.*links).*"));
  }

  private List<String> alerts() throws IOException {
    return scrape("include", "fabric").stream()
        .filter(line -> line.startsWith("fabricbeans_alert_status"))
        .toList();
  }

  @Test
  void eachOpenAlertHasASeriesUntilItIsSilenced() throws IOException {
    watch.start();
    assertThat(alerts()).isEmpty();
    watch.sim.port(TREE.uplink(2, 1)).unlink();
    watch.sim.node(TREE.host(12)).unlink();
    watch.sweep();
    List<String> both = alerts();
    assertThat(both)
        .satisfiesExactly(
            line ->
                assertThat(line)
                    .contains("check=\"links\"", "kind=\"down\"", "leaf02[", " <-> spine01[")
                    .endsWith(" 2.0"),
            line -> assertThat(line).contains("check=\"topology\"", "subject=\"host node0012\""));

    watch.pass(Duration.ofMinutes(5));
    assertThat(alerts()).as("stale data mends nothing").isEqualTo(both);

    watch.call("silence", "node0012", "1h", "repair");
    assertThat(alerts()).containsExactly(both.get(0));
  }

  @Test
  void aHostIsOneSeriesWhicheverAdapterWentFirstAndWhetherOrNotTheFabricCanBeRead()
      throws IOException {
    List<List<String>> seen = new ArrayList<>();
    watch.sim.node(TREE.host(7)).describeAs("gpu07 mlx5_0");
    watch.sim.node(TREE.host(11)).describeAs("gpu07 mlx5_1");
    for (List<Integer> order : List.of(List.of(7, 11), List.of(11, 7))) {
      watch.close();
      order.forEach(host -> watch.sim.node(TREE.host(host)).relink());
      watch.withStore(new MemoryStore()).start();
      for (int host : order) {
        watch.sim.node(TREE.host(host)).unlink();
        watch.sweep();
        watch.pass(Duration.ofMinutes(10));
      }
      seen.add(alerts());
    }
    watch.close();
    watch.sim.port(TREE.hostPort(1)).unlink();
    watch.start();

    assertThat(alerts()).singleElement().asString().contains("subject=\"host gpu07\"");
    assertThat(seen).containsOnly(alerts());
  }

  @Test
  void theSeriesOfAlertsAreBoundedAndTheLatestIsAmongThem() throws IOException {
    FatTree tree = FatTree.of(1, 17, 30);
    try (Watch large = new Watch(tree.topology()).start()) {
      IntStream.rangeClosed(2, 504).forEach(host -> large.sim.node(tree.host(host)).unlink());
      large.sweep();
      large.sim.node(tree.host(510)).unlink();
      large.sweep();
      ByteArrayOutputStream out = new ByteArrayOutputStream();
      AlertMetrics.write(List.of(FabricReading.of(large.fabric())), out);

      assertThat(out.toString(StandardCharsets.UTF_8).lines().filter(line -> !line.startsWith("#")))
          .hasSize(AlertMetrics.MOST + 1)
          .contains("fabricbeans_alerts_omitted{fabric=\"fabric0\"} 4.0")
          .anyMatch(line -> line.contains("host node0510"));
    }
  }

  @Test
  void aDescriptionCannotAddALabelOrALine() throws IOException {
    watch.sim.node(TREE.host(2)).describeAs("a\",up=\"1\"} 1\n<b>\\");
    watch.start();

    assertThat(about(TREE.hostPort(2)))
        .isNotEmpty()
        .allMatch(line -> line.contains(",node=\"a\\\",up=\\\"1\\\"} 1 <b>\\\\\",peer_"));
  }

  @Test
  void parametersPickGroupsAndFabrics() throws IOException {
    IntStream.rangeClosed(1, 4).forEach(spine -> watch.sim.port(TREE.uplink(3, spine)).unlink());
    watch.sim.addLocalPort(TREE.hostPort(9));
    watch.start();

    assertThat(values(scrape("include", "congestion")))
        .containsOnlyKeys(
            "port_xmit_wait_total", "port_xmit_wait_tick_seconds", "port_xmit_discards_total");
    assertThat(scrape("include", "State, traffic"))
        .isEqualTo(scrape("include", "traffic", "include", "state"));
    assertThat(scrape("include", "state"))
        .anyMatch(line -> line.contains("fabric0"))
        .anyMatch(line -> line.contains("fabric1"));
    assertThat(scrape("fabric", "fabric1"))
        .isNotEmpty()
        .noneMatch(line -> line.contains("fabric0"));
  }

  @ParameterizedTest
  @CsvSource({
    "include,erors,Unknown group 'erors'",
    "include,'',Unknown group",
    "fabric,f9,There are: [fabric0]",
    "set,state,Unknown parameter 'set'"
  })
  void refusesAParameterThatNamesNothing(String name, String value, String message) {
    watch.start();

    assertThatThrownBy(() -> scrape(name, value))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(message);
  }

  @Test
  void thePhysicalLayerHasItsGroupsAndItsChecksOnlyOnceItIsOffered() throws IOException {
    watch.sim.port(Watch.TREE.uplink(2, 1)).rxPower(2, -20);
    watch.sim.node(Watch.TREE.leaf(2)).supply(1, true, false);
    watch.start();
    assertThat(scrape("include", "signal,hardware")).isEmpty();
    assertThat(scrape()).noneMatch(line -> line.contains("check=\"signal\""));

    watch.call("inspect", "all");
    assertThat(scrape("include", "fabric"))
        .contains("fabricbeans_check_status{check=\"signal\",fabric=\"fabric0\"} 1.0");
    assertThat(scrape("include", "signal"))
        .anyMatch(line -> line.matches(".*rx_power_dbm.*\"leaf02\".*,port=\"5\",lane=\"2\"} -20.0"))
        .anyMatch(line -> line.matches("fabricbeans_cable_info.*serial_number=\"\\w+\".*"))
        .noneMatch(line -> line.contains("firmware"));
    assertThat(scrape("include", "hardware"))
        .anyMatch(line -> line.matches(".*supply_good.*\"leaf02\",supply=\"1\"} 0.0"))
        .anyMatch(line -> line.matches("fabricbeans_firmware_info.*node0001.*version=\"\\d.*"));
  }

  @Test
  void everyMetricIsDocumented() throws IOException {
    watch.withLog().start().poll();
    watch.call("inspect", "all");
    String manual = Files.readString(Path.of("docs/prometheus.md"));

    assertThat(values(scrape()).keySet())
        .hasSizeGreaterThan(40)
        .allSatisfy(name -> assertThat(manual).contains("`" + name + "`"));
    assertThat(Counter.ALL)
        .allSatisfy(counter -> assertThat(manual).contains("`" + counter.metricName() + "_total`"));
  }
}
