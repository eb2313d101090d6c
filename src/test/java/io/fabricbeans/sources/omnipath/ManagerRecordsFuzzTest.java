package io.fabricbeans.sources.omnipath;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.model.Topology;
import io.fabricbeans.sources.omnipath.records.Frame;
import io.fabricbeans.sources.omnipath.records.ManagerTable;
import io.fabricbeans.sources.omnipath.records.Struct;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Whatever a front end sends gives a survey that keeps its promises, or a clean error. */
class ManagerRecordsFuzzTest {
  private final Random random = new Random(5);

  @Test
  void damagedFramesAreRefusedOrRead() {
    Frame request =
        Frame.of(
            Frame.SUBNET_ADMINISTRATION,
            Frame.GET_TABLE,
            ManagerTable.NODES.attribute(),
            1,
            ManagerTable.NODES.blank());
    byte[] whole =
        request.reply(List.of(ManagerTable.NODES.blank(), ManagerTable.NODES.blank())).toBytes();
    int refused = 0;
    for (int round = 0; round < 5000; round++) {
      byte[] damaged =
          Arrays.copyOf(
              whole, random.nextInt(8) == 0 ? random.nextInt(whole.length) : whole.length);
      if (damaged.length > 0) {
        damaged[random.nextInt(Math.min(80, damaged.length))] = (byte) random.nextInt();
      }
      try {
        assertThat(Frame.read(new ByteArrayInputStream(damaged)).records(116))
            .allMatch(each -> each.size() == 116);
      } catch (IOException e) {
        refused++;
      }
    }
    assertThat(refused).isBetween(500, 4500);
  }

  @Test
  void damagedTablesStillGiveATopologyWhosePeersPointAtEachOther() throws Exception {
    Map<ManagerTable, List<Struct>> sound = new EnumMap<>(ManagerTable.class);
    try (Bench bench = new Bench();
        ManagerSession session = bench.way(Duration.ofSeconds(30)).connect()) {
      for (ManagerTable table : ManagerTable.values()) {
        sound.put(table, session.table(table));
      }
    }
    for (int round = 0; round < 400; round++) {
      FabricTables tables =
          new FabricTables(
              damage(sound.get(ManagerTable.NODES)),
              damage(sound.get(ManagerTable.PORTS)),
              damage(sound.get(ManagerTable.LINKS)));
      Topology topology = tables.topology(Topology.EMPTY, Map.of(), null);
      assertThat(topology.ports().filter(port -> port.peer() != null))
          .allMatch(port -> port.link().up() && port.id().equals(topology.peerOf(port).peer()));
      assertThat(
              new CostMatrix(damage(sound.get(ManagerTable.COSTS)), tables.owners())
                  .from(Bench.TREE.leaf(1))
                  .values())
          .allMatch(cost -> cost >= 0);
    }
  }

  private List<Struct> damage(List<Struct> table) {
    List<Struct> damaged = new ArrayList<>();
    for (Struct each : table) {
      byte[] bytes = each.toBytes();
      if (random.nextInt(3) == 0) {
        bytes[random.nextInt(Math.min(76, bytes.length))] =
            (byte) (random.nextBoolean() ? random.nextInt(4) : 16 * random.nextInt(16));
      }
      damaged.addAll(
          Collections.nCopies(
              random.nextInt(20) == 0 ? random.nextInt(3) : 1,
              Struct.ofSize(bytes.length).put(0, bytes)));
    }
    return damaged;
  }
}
