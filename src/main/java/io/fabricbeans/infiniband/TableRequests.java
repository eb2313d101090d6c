package io.fabricbeans.infiniband;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.infiniband.mad.Attribute;
import io.fabricbeans.infiniband.mad.Block;
import io.fabricbeans.infiniband.mad.LinearForwardingTable;
import io.fabricbeans.infiniband.mad.MulticastForwardingTable;
import io.fabricbeans.infiniband.mad.PKeyTableAttribute;
import io.fabricbeans.infiniband.mad.SaRecords;
import io.fabricbeans.infiniband.mad.SlToVlTable;
import io.fabricbeans.infiniband.mad.SwitchInfoAttribute;
import io.fabricbeans.infiniband.transport.Request;
import java.util.function.Consumer;

/**
 * The requests for one endpoint's routing tables. They go by directed route, since the tables may
 * be broken. Where we send no SMPs, the subnet administrator is asked for its copy instead.
 */
record TableRequests(LocalEnd local, Endpoint endpoint) {

  /** A request, and the byte of its reply at which what was asked for begins. */
  record Get(Request request, int offset) {
    Request then(Consumer<Block> action) {
      return request.then(reply -> action.accept(reply.at(offset)));
    }
  }

  Get switchInfo() {
    return local.sendsSmps()
        ? smp(SwitchInfoAttribute.ATTRIBUTE, 0)
        : new Get(query(SaRecords.SWITCH, 0, record -> {}), SaRecords.INFO);
  }

  Get linear(int block) {
    return local.sendsSmps()
        ? smp(LinearForwardingTable.ATTRIBUTE, block)
        : copy(
            SaRecords.FORWARDING,
            SaRecords.MATCH_BLOCK,
            record -> record.set(SaRecords.BLOCK, block));
  }

  Get multicast(int block, int position) {
    return local.sendsSmps()
        ? smp(
            MulticastForwardingTable.ATTRIBUTE,
            position << MulticastForwardingTable.POSITION_SHIFT | block)
        : copy(
            SaRecords.MULTICAST,
            SaRecords.MATCH_POSITION_AND_BLOCK,
            record ->
                record.set(SaRecords.POSITION, position).set(SaRecords.MULTICAST_BLOCK, block));
  }

  Get lanes(int in, int out) {
    return local.sendsSmps()
        ? smp(
            SlToVlTable.ATTRIBUTE, endpoint.node.isSwitch() ? in << SlToVlTable.IN_SHIFT | out : 0)
        : copy(
            SaRecords.LANES,
            endpoint.node.isSwitch() ? SaRecords.MATCH_PORTS : 0,
            record -> record.set(SaRecords.IN_PORT, in).set(SaRecords.OUT_PORT, out));
  }

  /** By SMP alone: an administrator gives P_Key tables only to those who have its key. */
  Get keys(int port, int block) {
    return smp(
        PKeyTableAttribute.ATTRIBUTE,
        (endpoint.node.isSwitch() ? port << PKeyTableAttribute.PORT_SHIFT : 0) | block);
  }

  private Get smp(Attribute attribute, int modifier) {
    return new Get(local.directed(endpoint, attribute, modifier), 0);
  }

  private Get copy(Attribute attribute, long matching, Consumer<Block> wanted) {
    return new Get(query(attribute, matching, wanted), SaRecords.FORWARDING_BLOCK);
  }

  private Request query(Attribute attribute, long matching, Consumer<Block> wanted) {
    int lid = requireNonNull(endpoint.lid()).value();
    return local
        .administrator()
        .query(
            attribute,
            SaRecords.MATCH_LID | matching,
            record -> wanted.accept(record.set(SaRecords.LID, lid)));
  }
}
