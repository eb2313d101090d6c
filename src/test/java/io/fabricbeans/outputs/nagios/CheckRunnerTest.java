package io.fabricbeans.outputs.nagios;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.health.Status;
import io.fabricbeans.health.findings.Coverage;
import io.fabricbeans.health.findings.Finding;
import io.fabricbeans.health.findings.Group;
import io.fabricbeans.health.findings.Kind;
import io.fabricbeans.health.findings.Metric;
import io.fabricbeans.health.findings.Subject;
import io.fabricbeans.health.findings.Summary;
import io.fabricbeans.health.findings.Verdict;
import io.fabricbeans.monitor.WatchedTest;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CheckRunnerTest extends WatchedTest {
  private static final String FABRIC_BEAN =
      "mbean=fabricbeans:type=Fabric,fabric=fabric0&attribute=";

  @Test
  void badInputIsUnknownInOneLine() {
    watch.start();
    Map<String, String> cases = new LinkedHashMap<>();
    cases.put("linx?", "unknown check 'linx', choose one of monitor, links");
    cases.put("links?w=ten", "bad range 'ten'");
    cases.put("links?w=1%0A2|x=1", "bad range '1 2/x=1'");
    cases.put("links?colour=red", "unknown option 'colour'");
    cases.put("links?w=%zz", "not URL-encoded");
    cases.put("links?node=leaf02", "--node does not apply");
    cases.put("links?fabric=other", "unknown fabric 'other': there is fabric0");
    cases.put("node?", "needs --node");
    cases.put("node?node=laef02", "did you mean leaf02");
    cases.put("node?node=leaf02&node-port=x", "--node-port must be a whole number");
    cases.put("attribute?mbean=java.lang:type=Runtime&attribute=Uptime", "domain fabricbeans");
    cases.put("attribute?mbean=fabricbeans:*&attribute=Version", "one MBean");
    cases.put("attribute?" + FABRIC_BEAN + "Colour", "has no attribute 'Colour'");
    cases.put("attribute?" + FABRIC_BEAN + "LastPollDurationMillis", "is not known (null)");
    cases.put("attribute?w=1&" + FABRIC_BEAN + "Technology", "neither a number nor a boolean");
    cases.forEach(
        (request, message) -> {
          String[] parts = request.split("\\?", -1);
          CheckRunner.Answer answer = watch.check(parts[0], parts[1]);
          assertThat(answer.verdict().status().exitCode()).as(request).isEqualTo(3);
          assertThat(answer.output())
              .hasLineCount(1)
              .contains("UNKNOWN: ", message)
              .doesNotContain("|");
        });
  }

  @Test
  void anAttributeIsHeldAgainstTheRanges() {
    watch.start();
    assertThat(watch.check("attribute", FABRIC_BEAN + "LinkCount&w=25:&c=20:").output())
        .isEqualTo("FABRIC ATTRIBUTE WARNING: LinkCount is 24 | LinkCount=24;25:;20:");
    assertThat(watch.check("attribute", FABRIC_BEAN + "Complete&c=1:").output())
        .startsWith("FABRIC ATTRIBUTE OK: Complete is true | Complete=1;;1:");
  }

  @Test
  void aNodeCheckCanBeNarrowedToOnePort() {
    sim.port(UPLINK).trainAt(ONE_LANE);
    watch.start();
    assertThat(watch.check("node", "node=LEAF02").verdict().status()).isEqualTo(Status.CRITICAL);
    assertThat(watch.check("node", "node=" + TREE.leaf(2) + "&node-port=5").verdict().status())
        .isEqualTo(Status.CRITICAL);
    assertThat(watch.check("node", "node=leaf02&node-port=6").output())
        .startsWith("FABRIC NODE OK: leaf02[6]: 1 of 1 cabled port active at 4X HDR");
  }

  @Test
  void aDescriptionCannotAddPerformanceDataOrALine() {
    sim.node(TREE.host(5)).describeAs("a|x=1;2\n[OK] b\\n$(id)\u0017\u2028\"c\"");
    sim.port(DOWNLINK).trainAt(ONE_LANE);
    watch.start();
    for (String output :
        List.of(
            watch.check("links", "").output(),
            watch.check("node", "node=" + TREE.host(5)).output())) {
      assertThat(output)
          .hasLineCount(2)
          .containsOnlyOnce("|")
          .contains("$(id)")
          .doesNotContain("\\", "\u0017", "\u2028");
    }
  }

  @Test
  void longOutputIsCutAtWholeLinesAndKeepsItsPerformanceData() {
    List<Group> findings =
        IntStream.range(0, 500)
            .mapToObj(
                i ->
                    Group.of(
                        Finding.of(
                            Kind.DOWN,
                            Subject.FABRIC,
                            Status.WARNING,
                            "é".repeat(40) + i + " end")))
            .toList();
    Verdict verdict =
        new Verdict(
            "links",
            Status.WARNING,
            Summary.of("é".repeat(2000), Metric.count("down", 500)),
            new Coverage(500, 500, "link"),
            findings,
            List.of());
    for (PluginText.Size size : List.of(PluginText.Size.DEFAULT, new PluginText.Size(200, 512))) {
      String output = new PluginText(verdict, Instant.EPOCH).render(size);
      List<String> lines = output.lines().toList();
      assertThat(output.getBytes(StandardCharsets.UTF_8)).hasSizeLessThan(size.totalBytes() - 1);
      assertThat(lines.get(0).getBytes(StandardCharsets.UTF_8))
          .hasSizeLessThan(size.firstLineBytes() - 1);
      assertThat(lines.get(0)).endsWith("é... | down=500;;;0");
      assertThat(lines.subList(1, lines.size() - 1))
          .isNotEmpty()
          .allMatch(line -> line.endsWith(" end"));
      assertThat(lines.get(lines.size() - 1))
          .isEqualTo("(" + (500 - (lines.size() - 2)) + " more lines left out)");
    }
  }
}
