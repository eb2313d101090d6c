package io.fabricbeans.sources.omnipath.sim;

import io.fabricbeans.model.Counter;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.PhysicalState;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.PortState;
import io.fabricbeans.model.SubnetManager;
import io.fabricbeans.model.Width;
import io.fabricbeans.sources.omnipath.records.CableRecord;
import io.fabricbeans.sources.omnipath.records.CountersRecord;
import io.fabricbeans.sources.omnipath.records.Frame;
import io.fabricbeans.sources.omnipath.records.LinkRecord;
import io.fabricbeans.sources.omnipath.records.MadStatus;
import io.fabricbeans.sources.omnipath.records.ManagerRecord;
import io.fabricbeans.sources.omnipath.records.ManagerTable;
import io.fabricbeans.sources.omnipath.records.OpaNodeRecord;
import io.fabricbeans.sources.omnipath.records.PortRecord;
import io.fabricbeans.sources.omnipath.records.Struct;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** Writes a simulated fabric's tables. Like the real one, it leaves out ports that are down. */
final class SubnetAdministrator {
  private static final int ALL_WIDTHS = 0xF;
  private static final int SPEED_25G = 0x2;
  private static final int UNKNOWN_REASON = 33;
  private static final int INTEL = 0x001175;
  private static final int ADAPTER_DEVICE = 0x24F0;
  private static final int SWITCH_DEVICE = 0x2718;

  private static final int QSFP_PORT = 4;

  private final SimulatedFabric fabric;
  private int activity;

  SubnetAdministrator(SimulatedFabric fabric) {
    this.fabric = fabric;
  }

  Frame answer(Frame request) {
    ManagerTable table =
        Arrays.stream(ManagerTable.values())
            .filter(each -> each.attribute() == request.attribute())
            .findFirst()
            .orElse(null);
    if (table == null
        || (request.componentMask() & ~Frame.BY_LID) != table.componentMask()
        || request.payload().size() < Integer.BYTES) {
      return request.refusal(MadStatus.UNSUPPORTED);
    }
    boolean byLid = (request.componentMask() & Frame.BY_LID) != 0;
    int lid = request.payload().get(OpaNodeRecord.LID);
    synchronized (fabric) {
      Stream<Node> nodes = fabric.nodes().stream();
      Stream<Struct> records =
          switch (table) {
            case NODES -> nodes.flatMap(this::nodeRecords);
            case PORTS -> nodes.flatMap(this::portRecords);
            case MANAGERS -> Stream.of(managerRecord());
            case LINKS -> nodes.flatMap(node -> fabric.linked(node).stream()).map(this::linkRecord);
            case COSTS -> new CostTable(fabric).records(byLid);
            case CABLES ->
                nodes.flatMap(node -> fabric.linked(node).stream()).flatMap(this::cableRecords);
          };
      return request.reply(
          records.filter(each -> !byLid || each.get(OpaNodeRecord.LID) == lid).toList());
    }
  }

  private Stream<Struct> nodeRecords(Node node) {
    List<Port> endPorts = node.isSwitch() ? node.ports().subList(0, 1) : fabric.linked(node);
    return endPorts.stream()
        .map(
            port -> {
              Struct written =
                  ManagerTable.NODES
                      .blank()
                      .set(OpaNodeRecord.LID, fabric.lid(port))
                      .set(
                          OpaNodeRecord.TYPE,
                          node.isSwitch() ? OpaNodeRecord.SWITCH : OpaNodeRecord.ADAPTER)
                      .set(OpaNodeRecord.PORT_COUNT, node.hardware().portCount())
                      .set(
                          OpaNodeRecord.SYSTEM_IMAGE_GUID,
                          node.hardware().systemImageGuid().value())
                      .set(OpaNodeRecord.NODE_GUID, node.guid().value())
                      .set(OpaNodeRecord.PORT_GUID, port.address().portGuid().value())
                      .set(
                          OpaNodeRecord.DEVICE_ID, node.isSwitch() ? SWITCH_DEVICE : ADAPTER_DEVICE)
                      .set(OpaNodeRecord.VENDOR_ID, INTEL)
                      .set(OpaNodeRecord.LOCAL_PORT, node.isSwitch() ? 0 : port.id().number());
              OpaNodeRecord.describe(written, node.description());
              return written;
            });
  }

  private Stream<Struct> portRecords(Node node) {
    Stream<Struct> external =
        fabric.linked(node).stream().map(port -> withLink(active(port, port.id().number()), port));
    return node.isSwitch()
        ? Stream.concat(Stream.of(active(node.ports().get(0), 0)), external)
        : external;
  }

  private Struct active(Port port, int number) {
    Struct written =
        ManagerTable.PORTS
            .blank()
            .set(PortRecord.END_PORT_LID, fabric.lid(port))
            .set(PortRecord.NUMBER, number)
            .set(PortRecord.STATE, PortState.ACTIVE.code())
            .set(PortRecord.PHYSICAL_STATE, PhysicalState.LINK_UP.code());
    Node node = fabric.node(port.id().node());
    boolean addressed = number == 0 || !node.isSwitch();
    return addressed
        ? written
            .set(PortRecord.LID, fabric.lid(port))
            .set(PortRecord.IS_MANAGER, node.guid().equals(fabric.master().guid()) ? 1 : 0)
        : written;
  }

  private Struct withLink(Struct written, Port port) {
    PortCondition condition = fabric.condition(port.id());
    PortId peer = fabric.peerOf(port).id();
    long downs = condition.counters.getLong(CountersRecord.field(Counter.LINK_DOWNED));
    List<Struct> log = PortRecord.linkDowns(written);
    for (long down = Math.max(1, downs - log.size() + 1); down <= downs; down++) {
      log.get((int) ((down - 1) % log.size()))
          .set(PortRecord.DOWN_TIME, down)
          .set(PortRecord.DOWN_REASON, down == downs ? condition.downReason : UNKNOWN_REASON)
          .set(PortRecord.PEER_DOWN_REASON, down == downs ? condition.peerDownReason : 0);
    }
    return written
        .set(PortRecord.NEIGHBOUR_GUID, peer.node().value())
        .set(PortRecord.NEIGHBOUR_PORT, peer.number())
        .set(PortRecord.SPEED_SUPPORTED, SPEED_25G)
        .set(PortRecord.SPEED_ENABLED, SPEED_25G)
        .set(PortRecord.SPEED_ACTIVE, SPEED_25G)
        .set(PortRecord.WIDTH_SUPPORTED, ALL_WIDTHS)
        .set(PortRecord.WIDTH_ENABLED, ALL_WIDTHS)
        .set(PortRecord.WIDTH_ACTIVE, mask(condition.trained))
        .set(PortRecord.XMIT_WIDTH, mask(condition.xmit))
        .set(PortRecord.RCV_WIDTH, mask(condition.rcv));
  }

  private Struct managerRecord() {
    Port port = fabric.master().ports().get(0);
    activity++;
    return ManagerTable.MANAGERS
        .blank()
        .set(ManagerRecord.LID, fabric.lid(port))
        .set(ManagerRecord.PORT_GUID, port.address().portGuid().value())
        .set(ManagerRecord.ACTIVITY, activity)
        .set(ManagerRecord.PRIORITY, 8)
        .set(ManagerRecord.STATE, SubnetManager.State.BY_CODE.indexOf(SubnetManager.State.MASTER));
  }

  private Struct linkRecord(Port port) {
    Port peer = fabric.peerOf(port);
    return ManagerTable.LINKS
        .blank()
        .set(LinkRecord.FROM_LID, fabric.lid(port))
        .set(LinkRecord.FROM_PORT, port.id().number())
        .set(LinkRecord.TO_LID, fabric.lid(peer))
        .set(LinkRecord.TO_PORT, peer.id().number());
  }

  /** Every cable is 2 m of copper, with a serial number made of its lesser end. */
  private Stream<Struct> cableRecords(Port port) {
    PortId end = Collections.min(List.of(port.id(), fabric.peerOf(port).id()));
    String serial = "SIM%010X%02X".formatted(end.node().value() & 0xFF_FFFF_FFFFL, end.number());
    Struct memory =
        Struct.ofSize(2 * CableRecord.PAGE)
            .put(128, new byte[] {0x11, 0, 0x23})
            .put(146, new byte[] {2, (byte) 0xA0})
            .put(148, padded("Simulated"))
            .put(168, padded("SIM-DAC-2M"))
            .put(196, padded(serial));
    return Stream.of(CableRecord.PAGE, CableRecord.PAGE + CableRecord.DATA_SIZE)
        .map(
            address ->
                ManagerTable.CABLES
                    .blank()
                    .set(CableRecord.LID, fabric.lid(port))
                    .set(CableRecord.PORT, port.id().number())
                    .set(CableRecord.LENGTH, CableRecord.DATA_SIZE - 1)
                    .set(CableRecord.ADDRESS, address)
                    .set(CableRecord.PORT_TYPE, QSFP_PORT)
                    .put(CableRecord.DATA, memory.part(address, CableRecord.DATA_SIZE).toBytes()));
  }

  private static byte[] padded(String text) {
    return "%-16s".formatted(text).getBytes(StandardCharsets.US_ASCII);
  }

  private static int mask(Width width) {
    return 1 << PortRecord.WIDTHS.indexOf(width);
  }
}
