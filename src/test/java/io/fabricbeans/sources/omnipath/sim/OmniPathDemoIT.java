package io.fabricbeans.sources.omnipath.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.fabricbeans.product.Run;
import io.fabricbeans.product.RunningDaemon;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class OmniPathDemoIT {
  @Test
  void theDemoPrintsItsFrontEndWhichDiscoverCanRead() {
    try (RunningDaemon demo = RunningDaemon.demo("--omni-path").start().awaitFirstSweep()) {
      await().atMost(Duration.ofMinutes(1)).until(() -> demo.output().contains("Faults to find"));
      assertThat(demo.check("congestion").out()).contains("1 cable congested");
      assertThat(demo.check("errors").out()).contains("1 cable taking errors");
      Matcher address = Pattern.compile("Front end +(\\S+)").matcher(demo.output());
      assertThat(address.find()).isTrue();

      // The demo moves on by itself, so a look may fall on a link that is just coming back.
      await()
          .atMost(Duration.ofMinutes(2))
          .pollInSameThread()
          .untilAsserted(
              () -> {
                assertThat(demo.check("links").out())
                    .contains("(simulated)", "3X 25G, expected 4X 25G", "link quality 3");
                Run.Result discovered =
                    Run.fabricbeans(
                            "discover",
                            "--set",
                            "omni-path.fe=" + address.group(1),
                            "--set",
                            "local.exclude=*")
                        .finish();
                assertThat(discovered.exit()).as(discovered.err()).isZero();
                assertThat(discovered.out()).contains("node0048 hfi1_0", "25G");
              });
    }
  }
}
