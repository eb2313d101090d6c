package io.fabricbeans.infiniband.mad;

/**
 * What a subnet manager says of itself. Its SM_Key is left undeclared, so that nothing reads it.
 */
public final class SmInfo {
  public static final Attribute ATTRIBUTE = new Attribute("SMInfo", 0x0020, 21);

  public static final Field PORT_GUID = Field.bytes(0, 8);
  public static final Field ACTIVITY_COUNT = Field.bytes(16, 4);
  public static final Field PRIORITY = Field.masked(20, 0xF0);
  public static final Field STATE = Field.masked(20, 0x0F);

  public static final int NOT_ACTIVE = 0;
  public static final int DISCOVERING = 1;
  public static final int STANDBY = 2;
  public static final int MASTER = 3;

  private SmInfo() {}
}
