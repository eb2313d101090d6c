package io.fabricbeans.infiniband.mad;

/** A request to the subnet administrator to forward traps, or to stop. */
public final class InformInfo {
  public static final Attribute ATTRIBUTE = new Attribute("InformInfo", 0x0003, 36);

  public static final Field LID_RANGE_BEGIN = Field.bytes(16, 2);
  public static final Field IS_GENERIC = Field.bytes(22, 1);
  public static final Field SUBSCRIBE = Field.bytes(23, 1);
  public static final Field TYPE = Field.bytes(24, 2);
  public static final Field TRAP_NUMBER = Field.bytes(26, 2);
  public static final Field QP = Field.bytes(28, 3);
  public static final Field RESPONSE_TIME = Field.masked(31, 0x1F);
  public static final Field PRODUCER = Field.bytes(33, 3);

  private InformInfo() {}
}
