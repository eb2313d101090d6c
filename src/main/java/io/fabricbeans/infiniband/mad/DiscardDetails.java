package io.fabricbeans.infiniband.mad;

/**
 * PortXmitDiscardDetails: why a port discarded packets. The attribute is optional, and no
 * capability bit announces it.
 */
public final class DiscardDetails {
  public static final Attribute ATTRIBUTE = new Attribute("PortXmitDiscardDetails", 0x0016, 12);

  public static final Field INACTIVE = Field.bytes(4, 2);
  public static final Field NEIGHBOR_MTU = Field.bytes(6, 2);
  public static final Field SWITCH_LIFETIME = Field.bytes(8, 2);
  public static final Field HEAD_OF_QUEUE_LIFETIME = Field.bytes(10, 2);

  private DiscardDetails() {}
}
