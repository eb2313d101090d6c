package io.fabricbeans.infiniband.mad;

/** A block of a port's P_Key table. The modifier is its number and, on a switch, the port's. */
public final class PKeyTableAttribute {
  public static final Attribute ATTRIBUTE = new Attribute("PKeyTable", 0x0016, 64);
  public static final int KEYS = 32;
  public static final int PORT_SHIFT = 16;

  private PKeyTableAttribute() {}

  public static Field key(int index) {
    return Field.bytes(2 * index, 2);
  }
}
