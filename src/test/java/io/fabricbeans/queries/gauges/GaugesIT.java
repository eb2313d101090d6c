package io.fabricbeans.queries.gauges;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.fabricbeans.product.RunningDaemon;
import java.time.Duration;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class GaugesIT {
  private static final Pattern POOR_LINK =
      Pattern.compile("port_link_quality\\{.*,guid=\"(\\w+)\".*,port=\"(\\d+)\"} 3.0");

  @Test
  void oneDeclarationIsASeriesAnAttributeAndARow() throws Exception {
    try (RunningDaemon demo = RunningDaemon.demo("--omni-path").start().awaitFirstSweep()) {
      Matcher series =
          await()
              .atMost(Duration.ofMinutes(1))
              .until(
                  () -> POOR_LINK.matcher(demo.http().get("/metrics?include=state").asString()),
                  Matcher::find);
      String guid = series.group(1);
      String port = series.group(2);

      assertThat(demo.http().get("/metrics?include=traffic").asString())
          .contains("port_xmit_bytes_total")
          .doesNotContain("port_link_quality");
      assertThat(
              demo.attribute(
                  "fabricbeans:type=Port,fabric=fabric0,guid=" + guid + ",port=" + port,
                  "LinkQuality"))
          .isEqualTo(3);
      assertThat(
              demo.http()
                  .get("/page/data/fabrics/fabric0/nodes/" + guid + "?port=" + port)
                  .jsonPath()
                  .getList("cable.gauges"))
          .contains(Map.of("label", "Link quality", "value", 3f, "units", "grade"));
    }
  }
}
