package io.fabricbeans.infiniband;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.infiniband.mad.Field;
import io.fabricbeans.infiniband.mad.Mad;
import io.fabricbeans.infiniband.mad.MadClass;
import io.fabricbeans.infiniband.mad.PortInfo;
import io.fabricbeans.infiniband.mad.SmInfo;
import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.NodeReading;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Readings;
import io.fabricbeans.model.RequestRecord;
import io.fabricbeans.model.Topology;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What is noted of how each model and firmware meets our requests. */
class RequestRecordsTest {
  private static final FatTree TREE = Rig.TREE;
  private static final long KEY = 0x1122334455667788L;

  private static Readings readAll(Rig rig, Topology topology) throws FabricException {
    Set<PortId> all = new HashSet<>(Rig.linkedPorts(topology));
    topology.nodes().keySet().forEach(guid -> all.add(PortId.ofNode(guid)));
    return rig.source().inspect(all, true, any -> true);
  }

  @Test
  void countsTheDevicesOfEachFirmwareThatAnswerRefuseAndIgnore() throws Exception {
    try (Rig rig = new Rig()) {
      rig.sim.node(TREE.leaf(2)).refuseRegisters(Set.of(0x900A));
      rig.sim.node(TREE.leaf(3)).firmwareBuild(7);
      rig.sim.node(TREE.host(4)).ignoreVendorClass(true);
      readAll(rig, rig.discover().topology());
      List<RequestRecord> records = rig.source().requests();

      List<RequestRecord> sensors = named(records, "MTMP");
      assertThat(sensors).extracting(RequestRecord::answered).containsExactlyInAnyOrder(5, 1);
      assertThat(sensors).allMatch(each -> each.answer().length() == 2 * Mad.SIZE);
      assertThat(sensors)
          .filteredOn(each -> each.refusal() != null)
          .singleElement()
          .matches(each -> each.refused() == 1 && each.answered() == 5);
      assertThat(named(records, "GeneralInfo"))
          .filteredOn(each -> each.ignored() > 0)
          .singleElement()
          .matches(each -> each.ignored() == 1 && each.devices().anyFirmware());
      assertThat(named(records, "PortInfo").stream().mapToInt(RequestRecord::answered).sum())
          .isEqualTo(19);
    }
  }

  @Test
  void repliesHoldNoKeyGuidNameOrSerialNumber() throws Exception {
    try (Rig rig = new Rig().with(Rig.keyed(KEY, 0xFFFF, null))) {
      rig.sim.network().mKey(KEY, true);
      rig.sim
          .network()
          .tamper(
              reply -> {
                // As a manager and a port do for one who has the right to know.
                if (reply.madClass().smp() && reply.carries(SmInfo.ATTRIBUTE)) {
                  reply.data().set(new Field(64, 64), KEY);
                } else if (reply.madClass().smp() && reply.carries(PortInfo.ATTRIBUTE)) {
                  reply.data().set(new Field(0, 64), KEY);
                } else if (reply.madClass() != MadClass.SUBNET_ADMINISTRATION) {
                  reply.set(Mad.M_KEY, KEY);
                }
                return List.of(reply);
              });
      Topology topology = rig.discover().topology();
      Readings readings = readAll(rig, topology);
      List<RequestRecord> records = rig.source().requests();

      List<String> texts = new ArrayList<>();
      topology.nodes().values().forEach(node -> texts.add(node.description()));
      readings.ports().keySet().forEach(id -> texts.add(rig.sim.port(id).cableSerialNumber()));
      for (NodeReading node : readings.nodes().values()) {
        texts.add(node.serialNumber());
        Stream.ofNullable(node.supplies())
            .flatMap(List::stream)
            .forEach(supply -> texts.add(supply.serialNumber()));
      }
      HexFormat hex = HexFormat.of();
      List<String> hidden = new ArrayList<>(List.of(hex.toHexDigits(KEY)));
      topology
          .ports()
          .forEach(port -> hidden.add(hex.toHexDigits(port.address().portGuid().value())));
      texts.stream()
          .filter(Objects::nonNull)
          .forEach(text -> hidden.add(hex.formatHex(text.getBytes(StandardCharsets.UTF_8))));
      assertThat(records)
          .filteredOn(each -> each.answer() != null)
          .extracting(RequestRecord::request)
          .contains("SMInfo", "PortInfo", "NodeInfo", "NodeDescription", "MSGI", "MSPS")
          .anyMatch(name -> name.startsWith("PDDR_MODULE"));
      assertThat(records.toString()).doesNotContain(hidden);
    }
  }

  private static List<RequestRecord> named(List<RequestRecord> records, String request) {
    return records.stream().filter(each -> each.request().equals(request)).toList();
  }
}
