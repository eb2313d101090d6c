package io.fabricbeans.infiniband.mad;

/** The subnet administrator's record of one port with a LID. */
public final class NodeRecord {
  public static final Attribute ATTRIBUTE = new Attribute("NodeRecord", 0x0011, 108);

  public static final Field LID = Field.bytes(0, 2);

  /** The byte at which its {@link NodeInfo} begins. */
  public static final int NODE_INFO = 4;

  /** The byte at which its {@link NodeDescription} begins. */
  public static final int DESCRIPTION = 44;

  public static final long MATCH_LID = 1;
  public static final long MATCH_PORT_GUID = 1 << 8;

  private NodeRecord() {}
}
