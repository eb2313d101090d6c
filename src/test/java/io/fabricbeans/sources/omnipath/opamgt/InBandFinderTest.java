package io.fabricbeans.sources.omnipath.opamgt;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.model.AttachmentFinder;
import io.fabricbeans.sources.local.Exclusions;
import io.fabricbeans.sources.local.Sysfs;
import io.fabricbeans.sources.local.SysfsTree;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InBandFinderTest {
  private static final Supplier<Opamgt> NOT_INSTALLED =
      () -> {
        throw new UnsatisfiedLinkError(Opamgt.FILE);
      };
  private static final Supplier<Opamgt> NEVER_CALLED =
      () ->
          (Opamgt)
              Proxy.newProxyInstance(
                  Opamgt.class.getClassLoader(),
                  new Class<?>[] {Opamgt.class},
                  (proxy, method, arguments) -> {
                    throw new AssertionError(method);
                  });

  private SysfsTree tree;

  @BeforeEach
  void makeTree(@TempDir Path root) {
    tree = new SysfsTree(root).add("mlx5_0", "InfiniBand", "100 Gb/sec (4X EDR)");
  }

  private AttachmentFinder.Scan scan(Supplier<Opamgt> loader) {
    return new InBandFinder(
            new Sysfs(tree.root(), new Exclusions(List.of()))::ports, Duration.ofSeconds(1), loader)
        .scan();
  }

  @Test
  void theLibraryIsMissedOnlyOnAHostWithAnOmniPathPort() {
    assertThat(scan(NOT_INSTALLED).problems()).isEmpty();

    tree.add("hfi1_0", "InfiniBand", "100 Gb/sec (4X EDR)");
    assertThat(scan(NOT_INSTALLED).problems())
        .singleElement()
        .asString()
        .contains("hfi1_0:1", "install libopamgt");
  }

  @Test
  void activePortsAreOfferedAndADownOneMattersOnlyIfItIsTheLast() {
    tree.add("hfi1_0", "InfiniBand", "100 Gb/sec (4X EDR)").set("hfi1_0", "state", "1: DOWN");
    assertThat(scan(NEVER_CALLED).problems()).singleElement().asString().contains("it is Down");

    tree.add("opap129s0", "InfiniBand", "100 Gb/sec (4X EDR)");
    AttachmentFinder.Scan scan = scan(NEVER_CALLED);
    assertThat(scan.usable())
        .extracting(way -> way.label() + " " + way.key())
        .containsExactly("opap129s0:1 0x0002c903000200a1");
    assertThat(scan.problems()).isEmpty();
  }
}
