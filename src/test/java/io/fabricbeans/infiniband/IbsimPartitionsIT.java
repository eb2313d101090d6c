package io.fabricbeans.infiniband;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.product.Run;
import io.fabricbeans.product.RunningDaemon;
import io.fabricbeans.testbed.Ibsim;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Faults that a real OpenSM is told to make, by its file of partitions. */
class IbsimPartitionsIT {
  private static final FatTree TREE = FatTree.of(2, 2, 3);
  private static final String OPEN = "Default=0x7fff, ipoib : ALL=full ;\n";
  private static final String CLOSED = "Default=0x7fff, ipoib : ALL=limited, SELF=full ;\n";

  private Ibsim ibsim;
  private Path file;

  @BeforeEach
  void start() throws IOException {
    ibsim = Ibsim.withoutManager(TREE.topology());
    file = ibsim.folder().resolve("partitions.conf");
  }

  @AfterEach
  void stop() throws IOException {
    ibsim.close();
  }

  @Test
  void diagnoseFindsAFileThatLacksTheDefaultRuleAndAGroupThatIsTooFast() throws Exception {
    Files.writeString(file, "Default=0x7fff, ipoib, rate=17, mtu=5 : ALL=limited, SELF=full ;\n");
    ibsim.startOpenSm(TREE.host(6), "-P", file.toString());

    Run.Result result =
        Run.fabricbeans("diagnose", "--soak", "0s", "--set", "mad.retries=10")
            .environment(ibsim.environment(TREE.host(1)))
            .in(ibsim.folder())
            .finish();

    assertThat(result.exit()).as(result.err()).isEqualTo(3);
    assertThat(result.out().replaceAll("\\s+", " "))
        .contains("5 hosts (node[0001-0005])", "no two hosts share a usable partition")
        .contains(
            "cannot join the IPoIB group of partition 0x7fff, which needs 200 Gb/s and an MTU of"
                + " 4096");
  }

  @Test
  @EnabledIfSystemProperty(named = "fabricbeans.test.partitions", matches = ".*")
  void eachEditOfTheFileIsOneFindingAndATenantIsNone() throws Exception {
    String storage = rule(0x10, "full", 1, 2, 3, 4, 5, 6);
    Files.writeString(file, OPEN + storage);
    ibsim.startOpenSm(TREE.leaf(1), "-P", file.toString());
    try (RunningDaemon daemon =
        IbsimDaemon.patiently(new Tap(ibsim, TREE.host(1)), ibsim).start().awaitFirstSweep()) {
      assertThat(findings(daemon, OPEN + storage)).isEmpty();
      assertThat(findings(daemon, OPEN + storage + rule(0x101, "full", 2, 3))).isEmpty();
      assertThat(findings(daemon, OPEN + storage)).isEmpty();
      assertThat(findings(daemon, OPEN + rule(0x10, "full", 1, 2, 3)))
          .singleElement()
          .asString()
          .contains("3 hosts (node[0004-0006]): lost partition 0x0010");
      assertThat(
              findings(daemon, OPEN + rule(0x10, "full", 1, 2, 3, 4, 6) + rule(0x10, "limited", 5)))
          .singleElement()
          .asString()
          .contains("node0005", "limited membership of partition 0x0010");
      assertThat(findings(daemon, CLOSED + storage))
          .singleElement()
          .asString()
          .contains("6 hosts", "limited membership of partition 0x7fff");
      daemon.invoke(IbsimDaemon.FABRIC, "acceptBaseline", "all");
      assertThat(findings(daemon, CLOSED + rule(0x10, "full", 1, 2, 3, 4, 6)))
          .singleElement()
          .asString()
          .contains("[CRITICAL] node0005", "can reach no other host");
      assertThat(daemon.check("node", "--node", "node0005").exit()).isEqualTo(2);
      assertThat(findings(daemon, CLOSED))
          .singleElement()
          .asString()
          .contains("no two hosts share a usable partition");
      assertThat(findings(daemon, CLOSED + storage)).isEmpty();
    }
  }

  private static String rule(int key, String membership, int... hosts) {
    return IntStream.of(hosts)
        .mapToObj(
            host ->
                TREE.topology().port(TREE.hostPort(host)).address().portGuid() + "=" + membership)
        .collect(Collectors.joining(", ", "p%d=0x%04x : ".formatted(key, key), " ;\n"));
  }

  /** What the check lists once OpenSM has applied these rules. */
  private List<String> findings(RunningDaemon daemon, String rules) throws Exception {
    Files.writeString(file, rules);
    ibsim.openSm().sweep();
    daemon.invoke(IbsimDaemon.FABRIC, "readRoutes");
    Run.Result result = daemon.check("partitions");
    assertThat(result.firstLine()).contains("6 of 6 adapter ports read");
    return result
        .out()
        .lines()
        .filter(line -> line.startsWith("[") && !line.startsWith("[INFO]"))
        .toList();
  }
}
