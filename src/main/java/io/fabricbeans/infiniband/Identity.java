package io.fabricbeans.infiniband;

import io.fabricbeans.infiniband.mad.Block;
import io.fabricbeans.infiniband.mad.NodeInfo;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Hardware;
import io.fabricbeans.model.NodeKind;
import io.fabricbeans.model.PortId;

/**
 * Who answered a request for NodeInfo.
 *
 * @param port the one by which the request came in
 * @param partitionCap how many P_Keys a port of an adapter has room for
 */
record Identity(Guid guid, Guid portGuid, int port, Hardware hardware, int partitionCap) {
  /** Whether a reply describes a node that can exist. */
  static boolean isSensible(Block nodeInfo) {
    int type = nodeInfo.get(NodeInfo.NODE_TYPE);
    int ports = nodeInfo.get(NodeInfo.PORT_COUNT);
    int port = nodeInfo.get(NodeInfo.LOCAL_PORT);
    return type >= NodeInfo.TYPE_HCA
        && type <= NodeInfo.TYPE_ROUTER
        && nodeInfo.getLong(NodeInfo.NODE_GUID) != 0
        && ports >= 1
        // 255 selects all ports at once in a counter request.
        && ports < 255
        && port <= ports
        && (port >= 1 || type == NodeInfo.TYPE_SWITCH);
  }

  /** The same, for a request that came in by a cable. */
  static boolean isSensibleFarEnd(Block nodeInfo) {
    return isSensible(nodeInfo) && nodeInfo.get(NodeInfo.LOCAL_PORT) >= 1;
  }

  static Identity of(Block nodeInfo) {
    NodeKind kind =
        switch (nodeInfo.get(NodeInfo.NODE_TYPE)) {
          case NodeInfo.TYPE_SWITCH -> NodeKind.SWITCH;
          case NodeInfo.TYPE_ROUTER -> NodeKind.ROUTER;
          default -> NodeKind.HCA;
        };
    return new Identity(
        new Guid(nodeInfo.getLong(NodeInfo.NODE_GUID)),
        new Guid(nodeInfo.getLong(NodeInfo.PORT_GUID)),
        nodeInfo.get(NodeInfo.LOCAL_PORT),
        new Hardware(
            kind,
            new Guid(nodeInfo.getLong(NodeInfo.SYSTEM_IMAGE_GUID)),
            nodeInfo.get(NodeInfo.VENDOR_ID),
            nodeInfo.get(NodeInfo.DEVICE_ID),
            nodeInfo.get(NodeInfo.PORT_COUNT)),
        nodeInfo.get(NodeInfo.PARTITION_CAP));
  }

  /** The port that holds the address: on a switch, port 0. */
  PortId home() {
    return new PortId(guid, hardware.kind() == NodeKind.SWITCH ? 0 : port);
  }

  /**
   * Whether a node of this GUID can be the same one. Splitting a switch's ports makes a new one.
   */
  boolean hasShapeOf(MappedNode node) {
    return hardware.kind() == node.hardware.kind()
        && hardware.portCount() == node.hardware.portCount();
  }

  boolean is(MappedPort known) {
    return guid.equals(known.id.node()) && port == known.id.number() && hasShapeOf(known.node());
  }
}
