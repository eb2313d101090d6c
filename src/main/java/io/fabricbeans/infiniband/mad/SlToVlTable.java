package io.fabricbeans.infiniband.mad;

/** The lane of each service level. On a switch, the modifier has the ports in and out. */
public final class SlToVlTable {
  public static final Attribute ATTRIBUTE = new Attribute("SLtoVLMappingTable", 0x0017, 8);
  public static final Field LANES = Field.bytes(0, 8);
  public static final int IN_SHIFT = 8;

  private SlToVlTable() {}
}
