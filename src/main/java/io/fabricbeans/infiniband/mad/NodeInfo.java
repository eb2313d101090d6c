package io.fabricbeans.infiniband.mad;

/** Who a node is, and by which of its ports the request came in. */
public final class NodeInfo {
  public static final Attribute ATTRIBUTE = new Attribute("NodeInfo", 0x0011, 40);

  public static final Field BASE_VERSION = Field.bytes(0, 1);
  public static final Field CLASS_VERSION = Field.bytes(1, 1);
  public static final Field NODE_TYPE = Field.bytes(2, 1);
  public static final Field PORT_COUNT = Field.bytes(3, 1);
  public static final Field SYSTEM_IMAGE_GUID = Field.bytes(4, 8);
  public static final Field NODE_GUID = Field.bytes(12, 8);
  public static final Field PORT_GUID = Field.bytes(20, 8);
  public static final Field PARTITION_CAP = Field.bytes(28, 2);
  public static final Field DEVICE_ID = Field.bytes(30, 2);
  public static final Field LOCAL_PORT = Field.bytes(36, 1);
  public static final Field VENDOR_ID = Field.bytes(37, 3);

  public static final int TYPE_HCA = 1;
  public static final int TYPE_SWITCH = 2;
  public static final int TYPE_ROUTER = 3;

  private NodeInfo() {}
}
