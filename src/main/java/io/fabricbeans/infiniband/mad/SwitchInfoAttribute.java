package io.fabricbeans.infiniband.mad;

/** SwitchInfo: what a switch can forward. */
public final class SwitchInfoAttribute {
  public static final Attribute ATTRIBUTE = new Attribute("SwitchInfo", 0x0012, 20);

  /** The highest LID that it forwards, whatever its table holds beyond. */
  public static final Field LINEAR_TABLE_TOP = Field.bytes(6, 2);

  private SwitchInfoAttribute() {}
}
