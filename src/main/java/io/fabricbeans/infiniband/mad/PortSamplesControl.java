package io.fabricbeans.infiniband.mad;

/** Of this attribute only the length of a tick is read. */
public final class PortSamplesControl {
  public static final Attribute ATTRIBUTE = new Attribute("PortSamplesControl", 0x0010, 4);
  public static final Field TICK = Field.bytes(2, 1);

  private PortSamplesControl() {}
}
