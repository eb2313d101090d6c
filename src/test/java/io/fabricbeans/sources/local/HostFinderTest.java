package io.fabricbeans.sources.local;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.infiniband.InfinibandFinder;
import io.fabricbeans.infiniband.InfinibandSettings;
import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.infiniband.sim.Simulator;
import io.fabricbeans.model.AttachmentFinder;
import io.fabricbeans.sources.omnipath.fe.FrontEnd;
import io.fabricbeans.sources.omnipath.opamgt.InBandFinder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HostFinderTest {
  private static final String NO_ADAPTER = "this host has no InfiniBand adapter";
  private static final AttachmentFinder NO_INFINIBAND =
      () -> new AttachmentFinder.Scan(List.of(), List.of(), List.of(NO_ADAPTER));
  private static final AttachmentFinder NO_OMNI_PATH =
      () -> new AttachmentFinder.Scan(List.of(), List.of(), List.of());
  private static final FrontEnd FRONT_END =
      new FrontEnd("127.0.0.1", 1, null, false, Duration.ofSeconds(1), false);

  @TempDir private Path root;

  private AttachmentFinder.Scan scan(
      AttachmentFinder infiniband,
      boolean askedFor,
      AttachmentFinder omniPath,
      String... excluded) {
    return HostFinder.of(
            new Sysfs(root, new Exclusions(List.of(excluded))), infiniband, askedFor, omniPath)
        .scan();
  }

  private static AttachmentFinder simulated() {
    return new InfinibandFinder(
        new Simulator(FatTree.of(1, 1, 2).topology()), InfinibandSettings.DEFAULT);
  }

  @Test
  void aHostOnOneKindOfFabricIsNotBlamedForLackingTheOther() {
    assertThat(scan(NO_INFINIBAND, false, FRONT_END).problems()).isEmpty();
    assertThat(
            scan(simulated(), false, new InBandFinder(List::of, Duration.ofSeconds(1))).problems())
        .isEmpty();
  }

  @Test
  void infinibandIsMissedWhenItIsAskedForOrPresentOrNothingElseIsThere() {
    assertThat(scan(NO_INFINIBAND, true, FRONT_END).problems()).containsExactly(NO_ADAPTER);
    assertThat(scan(NO_INFINIBAND, false, NO_OMNI_PATH).problems()).containsExactly(NO_ADAPTER);

    new SysfsTree(root).add("mlx5_0", "InfiniBand", "200 Gb/sec (4X HDR)");
    assertThat(scan(NO_INFINIBAND, false, FRONT_END).problems()).containsExactly(NO_ADAPTER);
  }

  @Test
  void aPortThatAFabricIsWatchedThroughGetsItsLinkFromSysfs() {
    String device = simulated().scan().ports().get(0).device();
    new SysfsTree(root).add(device, "InfiniBand", "100 Gb/sec (2X HDR)");

    assertThat(scan(simulated(), false, NO_OMNI_PATH).ports())
        .singleElement()
        .satisfies(
            port -> {
              assertThat(port.link().rate()).hasToString("2X HDR");
              assertThat(port.skipReason()).isNull();
            });
  }

  @Test
  void anExcludedPortLeadsToNoFabric() {
    AttachmentFinder.Scan scan = scan(simulated(), false, NO_OMNI_PATH, "*");

    assertThat(scan.usable()).isEmpty();
    assertThat(scan.problems()).singleElement().asString().contains("local.exclude");
  }
}
