package io.fabricbeans.infiniband.mad;

/** The subnet administrator's records of ports, links, managers and forwarding tables. */
public final class SaRecords {
  public static final Attribute PORT = new Attribute("PortInfoRecord", 0x0012, 68);
  public static final Attribute FORWARDING =
      new Attribute("LinearForwardingTableRecord", 0x0015, 72);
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

  /** Without this option, a port at an extended speed is given QDR in the older fields as well. */
  public static final Field KNOWS_EXTENDED_SPEEDS = Field.masked(3, 0x80);

  public static final long MATCH_OPTIONS = 1 << 2;

  /** The byte at which a port's {@link PortInfo}, or a manager's {@link SmInfo}, begins. */
  public static final int INFO = 4;

  /** The byte at which a block of a {@link LinearForwardingTable} begins. */
  public static final int FORWARDING_BLOCK = 8;

  private SaRecords() {}
}
