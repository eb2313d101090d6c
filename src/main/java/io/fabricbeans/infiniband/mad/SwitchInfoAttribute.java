package io.fabricbeans.infiniband.mad;

/** SwitchInfo: what a switch can forward. */
public final class SwitchInfoAttribute {
  public static final Attribute ATTRIBUTE = new Attribute("SwitchInfo", 0x0012, 20);

  /** The highest LID that it forwards, whatever its table holds beyond. */
  public static final Field LINEAR_TABLE_TOP = Field.bytes(6, 2);

  /** How many multicast groups it has room for. */
  public static final Field MULTICAST_CAP = Field.bytes(4, 2);

  /** How many P_Keys each of its external ports has room for. */
  public static final Field ENFORCEMENT_CAP = Field.bytes(14, 2);

  /** The highest multicast LID that it forwards. It is 0 unless switch and manager support it. */
  public static final Field MULTICAST_TOP = Field.bytes(18, 2);

  private SwitchInfoAttribute() {}
}
