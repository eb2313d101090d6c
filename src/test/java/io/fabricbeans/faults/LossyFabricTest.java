package io.fabricbeans.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.health.Status;
import io.fabricbeans.health.checks.FabricCheck;
import io.fabricbeans.infiniband.mad.Block;
import io.fabricbeans.infiniband.mad.Field;
import io.fabricbeans.infiniband.mad.Mad;
import io.fabricbeans.infiniband.mad.NoticeAttribute;
import io.fabricbeans.infiniband.sim.CounterSupport;
import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.infiniband.sim.Simulator;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.EventTypes;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Topology;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.snapshot.baseline.Selection;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import javax.management.MBeanAttributeInfo;
import javax.management.ObjectName;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** MADs are lost, dropped and garbled on a fabric whose cables are all sound. */
@Tag("slow")
class LossyFabricTest {
  private static final FatTree TREE = FatTree.of(4, 8, 6);

  private final Simulator sim = new Simulator(TREE.topology());
  private final List<PortId> linked =
      TREE.topology().ports().filter(port -> port.peer() != null).map(Port::id).toList();

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void losingOneMadInAHundredChangesNoTopologyOrTotalAndReportsNothingDown(long seed)
      throws Exception {
    Random random = new Random(seed);
    sim.everyNode(node -> node.counterSupport(CounterSupport.values()[random.nextInt(4)]));
    sim.network().loss(0.01, seed);
    try (LiveWatch watch = new LiveWatch(sim)) {
      List<String> alarms =
          watch.record(EventTypes.LINK_DOWN, EventTypes.NODE_VANISHED, EventTypes.SM_CHANGED);
      Topology first = watch.topology();
      for (int sweep = 1; sweep <= 20; sweep++) {
        linked.forEach(port -> sim.port(port).add(Counter.RCV_PACKETS, random.nextInt(1000)));

        Snapshot snapshot = watch.sweep(sweep % 4 == 0);

        assertThat(snapshot.topology()).isEqualTo(first);
        assertThat(linked)
            .allMatch(
                port ->
                    snapshot.counters().get(port).total(Counter.RCV_PACKETS)
                        == sim.port(port).counter(Counter.RCV_PACKETS));
        assertThat(FabricCheck.sentByDefault())
            .allSatisfy(check -> assertThat(watch.check(check).findings()).isEmpty());
      }
      assertThat(watch.fabric().madStatistics().timeouts()).isGreaterThan(10);
      assertThat(alarms).isEmpty();
      sim.network().loss(0, 0);
      assertThat(first).isEqualTo(watch.freshDiscovery());
    }
  }

  @Test
  void aNodeThatQueuesOnlyTwoRequestsNeverDropsOneInAWarmSweep() throws Exception {
    try (LiveWatch watch = new LiveWatch(sim)) {
      sim.everyNode(node -> node.queueLimit(2));

      watch.fabric().sweep();
      watch.fabric().poll();
      sim.port(TREE.uplink(3, 1)).unlink();
      watch.fabric().poll();
      watch.fabric().resets().reset(Selection.ALL, false, "a test");
      watch.fabric().sweep();

      assertThat(sim.network().requests().queueDrops()).isZero();
    }
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void garbledRepliesBreakNoSweepCheckOrBeanAndAreForgottenByTheNextDiscovery(long seed)
      throws Exception {
    Random random = new Random(seed);
    try (LiveWatch watch = new LiveWatch(sim)) {
      Topology sound = watch.topology();
      sim.network()
          .tamper(reply -> random.nextInt(40) == 0 ? garble(reply, random) : List.of(reply));
      for (int round = 0; round < 25; round++) {
        try {
          watch.sweep(round % 2 == 0);
        } catch (IllegalStateException refused) {
          assertThat(refused).hasMessageNotContaining("internal error");
        }
        assertThat(FabricCheck.sentByDefault())
            .allSatisfy(check -> assertThat(watch.check(check).summary().text()).hasLineCount(1));
      }
      assertThat(watch.fabric().madStatistics().dropped()).isPositive();
      for (ObjectName name : watch.server.queryNames(new ObjectName("fabricbeans:*"), null)) {
        for (MBeanAttributeInfo attribute : watch.server.getMBeanInfo(name).getAttributes()) {
          watch.server.getAttribute(name, attribute.getName());
        }
      }

      sim.network().tamper(List::of);

      assertThat(watch.fabric().sweep().topology()).isEqualTo(sound);
    }
  }

  /** The true reply follows, so that one which is rightly dropped costs no timeout. */
  private static List<Mad> garble(Mad reply, Random random) {
    Mad original = reply.copy();
    switch (random.nextInt(5)) {
      case 0 -> reply.cutTo(random.nextInt(Mad.HEADER_SIZE, 128));
      case 1 -> reply.bytes()[random.nextInt(8)] ^= (byte) (1 << random.nextInt(8));
      case 2 -> Arrays.fill(reply.bytes(), 56, 128, (byte) -random.nextInt(2));
      default -> reply.bytes()[random.nextInt(56, 128)] = (byte) random.nextInt();
    }
    return List.of(reply, original);
  }

  @Test
  void everyRandomNoticeIsCountedAndNoneChangesTheTopology() throws Exception {
    Random random = new Random(1);
    int[] numbers = {
      64, 65, 66, 67, 68, 69, 128, 129, 130, 131, 144, 145, 256, 257, 258, 259, 0, 2048, 0xFFFF
    };
    try (LiveWatch watch = new LiveWatch(sim)) {
      Topology sound = watch.topology();
      for (int n = 0; n < 3000; n++) {
        Block notice = Block.ofSize(NoticeAttribute.ATTRIBUTE.size());
        for (int at = 0; at < NoticeAttribute.ATTRIBUTE.size(); at++) {
          // Zeroes make plausible LIDs and port numbers likely.
          notice.set(new Field(at * 8, 8), random.nextBoolean() ? 0 : random.nextInt(256));
        }
        sim.managers()
            .report(
                notice
                    .set(NoticeAttribute.IS_GENERIC, 1)
                    .set(NoticeAttribute.TRAP_NUMBER, numbers[random.nextInt(numbers.length)]));
      }

      LiveWatch.until(
          () ->
              watch.fabric().traps().ledger().received() + watch.fabric().traps().dropped()
                  >= 3000);

      assertThat(watch.fabric().traps().ledger().received()).isEqualTo(3000);
      assertThat(watch.fabric().poll().topology()).isEqualTo(sound);
      assertThat(watch.check(FabricCheck.TRAPS).status()).isNotEqualTo(Status.OK);
      assertThat(sim.network().requests().sets()).isZero();
    }
  }
}
