package io.fabricbeans.infiniband.mad;

/** The subnet administrator's records of ports, links, managers and forwarding tables. */
public final class SaRecords {
  public static final Attribute PORT = new Attribute("PortInfoRecord", 0x0012, 68);
  public static final Attribute FORWARDING =
      new Attribute("LinearForwardingTableRecord", 0x0015, 72);
  public static final Attribute LANES = new Attribute("SLtoVLMappingTableRecord", 0x0013, 16);
  public static final Attribute SWITCH = new Attribute("SwitchInfoRecord", 0x0014, 24);
  public static final Attribute MULTICAST =
      new Attribute("MulticastForwardingTableRecord", 0x0017, 72);
  public static final Attribute MANAGER = new Attribute("SMInfoRecord", 0x0018, 25);
  public static final Attribute LINK = new Attribute("LinkRecord", 0x0020, 6);

  /** Each begins with the LID that it is about: of a link, its near end's. */
  public static final Field LID = Field.bytes(0, 2);

  public static final long MATCH_LID = 1;

  /** Of a port, or of a link's near end. */
  public static final Field PORT_NUMBER = Field.bytes(2, 1);

  public static final Field FAR_PORT_NUMBER = Field.bytes(3, 1);
  public static final Field FAR_LID = Field.bytes(4, 2);

  public static final Field BLOCK = Field.bytes(2, 2);
  public static final long MATCH_BLOCK = 1 << 1;

  /** Of a multicast table. */
  public static final Field POSITION = Field.masked(2, 0xF0);

  public static final Field MULTICAST_BLOCK = new Field(23, 9);
  public static final long MATCH_POSITION_AND_BLOCK = 1 << 1 | 1 << 3;

  /** Of an SL-to-VL table. */
  public static final Field IN_PORT = Field.bytes(2, 1);

  public static final Field OUT_PORT = Field.bytes(3, 1);
  public static final long MATCH_PORTS = 1 << 1 | 1 << 2;

  /** Without this option, a port at an extended speed is given QDR in the older fields as well. */
  public static final Field KNOWS_EXTENDED_SPEEDS = Field.masked(3, 0x80);

  public static final long MATCH_OPTIONS = 1 << 2;

  /**
   * The byte at which a port's {@link PortInfo}, a manager's {@link SmInfo} or a SwitchInfo begins.
   */
  public static final int INFO = 4;

  /** The byte at which a block of a forwarding table, or an SL-to-VL table, begins. */
  public static final int FORWARDING_BLOCK = 8;

  private SaRecords() {}
}
