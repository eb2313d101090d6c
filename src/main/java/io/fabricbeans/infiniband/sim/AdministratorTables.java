package io.fabricbeans.infiniband.sim;

import io.fabricbeans.infiniband.mad.Attribute;
import io.fabricbeans.infiniband.mad.Block;
import io.fabricbeans.infiniband.mad.Gid;
import io.fabricbeans.infiniband.mad.Mad;
import io.fabricbeans.infiniband.mad.MulticastMemberRecord;
import io.fabricbeans.infiniband.mad.NodeDescription;
import io.fabricbeans.infiniband.mad.NodeInfo;
import io.fabricbeans.infiniband.mad.NodeRecord;
import io.fabricbeans.infiniband.mad.SaRecords;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The subnet administrator's node, port, link and manager records. */
final class AdministratorTables {
  private static final List<Attribute> KNOWN =
      List.of(NodeRecord.ATTRIBUTE, SaRecords.PORT, SaRecords.LINK, SaRecords.MANAGER);
  private static final int STATUS_TOO_MANY_RECORDS = 0x0400;

  private final Subnet subnet;
  private final DevicePort manager;
  private final DevicePort asker;

  AdministratorTables(Subnet subnet, DevicePort manager, DevicePort asker) {
    this.subnet = subnet;
    this.manager = manager;
    this.asker = asker;
  }

  Mad answer(Mad request) {
    if (request.carries(MulticastMemberRecord.ATTRIBUTE)) {
      return ipoibGroup(request);
    }
    Attribute attribute = KNOWN.stream().filter(request::carries).findFirst().orElse(null);
    if (attribute == null) {
      return request.response(Mad.STATUS_UNSUPPORTED);
    }
    List<Block> records =
        matching(request).flatMap(endpoint -> records(attribute, endpoint)).toList();
    if (request.get(Mad.METHOD) == Mad.GET_TABLE) {
      return request.response(0).withRecords(attribute, records);
    }
    if (records.size() != 1) {
      return request.response(records.isEmpty() ? Mad.STATUS_NO_RECORDS : STATUS_TOO_MANY_RECORDS);
    }
    Mad reply = request.response(0);
    reply.data().fill(records.get(0), attribute.size());
    return reply;
  }

  /** Only the default partition has one, with an MTU of 2,048. */
  private Mad ipoibGroup(Mad request) {
    if (!Gid.read(request.data()).equals(new Gid(0xFF12_401B_FFFF_0000L, 0xFFFF_FFFFL))) {
      return request.response(Mad.STATUS_NO_RECORDS);
    }
    Mad reply = request.response(0);
    reply
        .data()
        .set(MulticastMemberRecord.MTU, 4)
        .set(MulticastMemberRecord.RATE, subnet.conditions.ipoibRateCode);
    return reply;
  }

  private Stream<DevicePort> matching(Mad request) {
    long mask = request.getLong(Mad.COMPONENT_MASK);
    long guid = request.data().at(NodeRecord.NODE_INFO).getLong(NodeInfo.PORT_GUID);
    return ((mask & SaRecords.MATCH_LID) == 0
            ? subnet.endpoints().stream()
            : Stream.ofNullable(subnet.owner(request.data().get(SaRecords.LID))))
        .filter(
            endpoint ->
                shown(endpoint)
                    && ((mask & NodeRecord.MATCH_PORT_GUID) == 0 || endpoint.portGuid == guid));
  }

  /** Two limited members of a partition do not see each other. */
  private boolean shown(DevicePort endpoint) {
    return endpoint.lid != 0
        && endpoint.island == manager.island
        && (endpoint.equals(asker)
            || !(endpoint.device.limitedMember && subnet.conditions.limitedLocally()));
  }

  private Stream<Block> records(Attribute attribute, DevicePort endpoint) {
    Supplier<Block> blank =
        () -> Block.ofSize(attribute.size() + Long.BYTES).set(SaRecords.LID, endpoint.lid);
    if (attribute.equals(SaRecords.PORT)) {
      return (endpoint.device.isSwitch() ? endpoint.device.jacks : List.of(endpoint))
          .stream().map(jack -> port(blank.get(), jack));
    }
    if (attribute.equals(SaRecords.LINK)) {
      return endpoint.exits().stream()
          .flatMap(
              exit ->
                  Stream.ofNullable(exit.linkedPeer())
                      .filter(far -> shown(far.endpoint()))
                      .map(
                          far ->
                              blank
                                  .get()
                                  .set(SaRecords.PORT_NUMBER, exit.number)
                                  .set(SaRecords.FAR_PORT_NUMBER, far.number)
                                  .set(SaRecords.FAR_LID, far.endpoint().lid)));
    }
    Block record = blank.get();
    if (attribute.equals(SaRecords.MANAGER)) {
      return Stream.ofNullable(endpoint.manager)
          .filter(each -> ManagementAgent.writeSmInfo(record.at(SaRecords.INFO), each))
          .map(each -> record);
    }

    ManagementAgent.writeNodeInfo(record.at(NodeRecord.NODE_INFO), endpoint);
    NodeDescription.write(record.at(NodeRecord.DESCRIPTION), endpoint.device.description);
    return Stream.of(record);
  }

  private static Block port(Block record, DevicePort jack) {
    PortInfoWriter.write(record.at(SaRecords.INFO), jack);
    return record.set(SaRecords.PORT_NUMBER, jack.number);
  }
}
