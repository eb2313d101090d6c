package io.fabricbeans.infiniband;

import io.fabricbeans.infiniband.mad.Attribute;
import io.fabricbeans.infiniband.mad.Block;
import io.fabricbeans.infiniband.mad.Mad;
import io.fabricbeans.infiniband.mad.NodeDescription;
import io.fabricbeans.infiniband.mad.NodeInfo;
import io.fabricbeans.infiniband.mad.NodeRecord;
import io.fabricbeans.infiniband.mad.PortInfo;
import io.fabricbeans.infiniband.mad.SaRecords;
import io.fabricbeans.infiniband.transport.Failure;
import io.fabricbeans.infiniband.transport.Request;
import io.fabricbeans.model.Address;
import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Lid;
import io.fabricbeans.model.LinkStatus;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Asks the subnet administrator for its node, port and link records, of all LIDs or of one. */
final class SaTables {
  /** It did not answer, or not with what was asked for. Nothing follows about the fabric. */
  static final class NoAnswer extends Exception {
    private static final long serialVersionUID = 1L;

    NoAnswer(String why) {
      super(why);
    }
  }

  private final LocalEnd local;
  private final LinkDecoder decoder;

  SaTables(LocalEnd local, LinkDecoder decoder) {
    this.local = local;
    this.decoder = decoder;
  }

  /** By LID. The tables are asked for one after the other. */
  Map<Integer, SaEntry> all() throws FabricException, NoAnswer {
    Map<Integer, SaEntry> entries = entries(table(NodeRecord.ATTRIBUTE, null), null);
    if (entries.isEmpty()) {
      throw new NoAnswer("shows no node at all");
    }
    return entries;
  }

  /** Null if it knows no such LID. */
  @Nullable SaEntry at(int lid) throws FabricException, NoAnswer {
    List<Block> nodes = table(NodeRecord.ATTRIBUTE, lid);
    return nodes.isEmpty() ? null : entries(nodes, lid).get(lid);
  }

  /** The LID of the port with this GUID; none if it knows no such port. */
  List<Integer> lidsOf(Guid portGuid) throws FabricException, NoAnswer {
    Request query =
        local
            .administrator()
            .query(
                NodeRecord.ATTRIBUTE,
                NodeRecord.MATCH_PORT_GUID,
                record ->
                    record.at(NodeRecord.NODE_INFO).set(NodeInfo.PORT_GUID, portGuid.value()));
    return records(query, NodeRecord.ATTRIBUTE).stream()
        .map(record -> record.get(NodeRecord.LID))
        .toList();
  }

  /** Where a LID's cables lead. */
  Map<Integer, SaEntry.Far> cablesAt(int lid) throws FabricException, NoAnswer {
    return cables(table(SaRecords.LINK, lid));
  }

  List<Block> managers() throws FabricException, NoAnswer {
    return records(
        local.administrator().query(SaRecords.MANAGER, 0, record -> {}), SaRecords.MANAGER);
  }

  private Map<Integer, SaEntry> entries(List<Block> nodes, @Nullable Integer lid)
      throws FabricException, NoAnswer {
    Map<Integer, List<Block>> ports = byLid(table(SaRecords.PORT, lid));
    Map<Integer, List<Block>> links = byLid(table(SaRecords.LINK, lid));
    Map<Integer, SaEntry> entries = new LinkedHashMap<>();
    for (Block node : nodes) {
      int own = node.get(NodeRecord.LID);
      if (Lid.unicast(own) != null && Identity.isSensible(node.at(NodeRecord.NODE_INFO))) {
        entries.put(
            own,
            entry(node, ports.getOrDefault(own, List.of()), links.getOrDefault(own, List.of())));
      }
    }
    return entries;
  }

  private SaEntry entry(Block node, List<Block> ports, List<Block> links) {
    Identity identity = Identity.of(node.at(NodeRecord.NODE_INFO));
    Address address = new Address(identity.portGuid(), new Lid(node.get(NodeRecord.LID)), 0, false);
    LinkDecoder.SpeedFields fields = LinkDecoder.SpeedFields.EXTENDED;
    for (Block port : ports) {
      if (port.get(SaRecords.PORT_NUMBER) == identity.home().number()) {
        address =
            Endpoint.addressOf(
                identity.portGuid(),
                port.at(SaRecords.INFO).set(PortInfo.LID, node.get(NodeRecord.LID)));
        fields = LinkDecoder.SpeedFields.of(port.at(SaRecords.INFO));
      }
    }
    Map<Integer, LinkStatus> states = new HashMap<>();
    for (Block port : ports) {
      int number = port.get(SaRecords.PORT_NUMBER);
      if (identity.home().isNode()
          ? number >= 1 && number <= identity.hardware().portCount()
          : number == identity.port()) {
        states.put(number, decoder.decode(port.at(SaRecords.INFO), fields));
      }
    }
    return new SaEntry(
        identity,
        NodeDescription.read(node.at(NodeRecord.DESCRIPTION)),
        address,
        Map.copyOf(states),
        cables(links));
  }

  private static Map<Integer, SaEntry.Far> cables(List<Block> links) {
    Map<Integer, SaEntry.Far> cables = new HashMap<>();
    links.forEach(
        link ->
            cables.put(
                link.get(SaRecords.PORT_NUMBER),
                new SaEntry.Far(link.get(SaRecords.FAR_LID), link.get(SaRecords.FAR_PORT_NUMBER))));
    return Map.copyOf(cables);
  }

  private static Map<Integer, List<Block>> byLid(List<Block> records) {
    return records.stream().collect(Collectors.groupingBy(record -> record.get(SaRecords.LID)));
  }

  private List<Block> table(Attribute attribute, @Nullable Integer lid)
      throws FabricException, NoAnswer {
    boolean ports = attribute.equals(SaRecords.PORT);
    Request query =
        local
            .administrator()
            .query(
                attribute,
                (lid == null ? 0 : SaRecords.MATCH_LID) | (ports ? SaRecords.MATCH_OPTIONS : 0),
                record ->
                    record
                        .set(SaRecords.LID, lid == null ? 0 : lid)
                        .set(SaRecords.KNOWS_EXTENDED_SPEEDS, ports ? 1 : 0));
    return records(lid == null ? query.lengthy().retriedIf(false) : query, attribute);
  }

  private List<Block> records(Request query, Attribute attribute) throws FabricException, NoAnswer {
    List<Block> records = new ArrayList<>();
    List<Failure> failures = new ArrayList<>();
    local.submit(query.table(records::addAll).otherwise(failures::add));
    local.run();
    if (failures.isEmpty() || query.status() == Mad.STATUS_NO_RECORDS) {
      return records;
    }
    throw new NoAnswer(
        switch (failures.get(0)) {
          case SILENT, BUSY, SKIPPED ->
              "does not answer a query for "
                  + attribute.name()
                  + "s: its manager may be busy, or may not trust this port";
          case REFUSED, UNSUPPORTED ->
              query.status() == 0
                  ? "sent a table of " + attribute.name() + "s that was cut short"
                  : "refuses a query for %ss (status 0x%04x)"
                      .formatted(attribute.name(), query.status());
        });
  }
}
