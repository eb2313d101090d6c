package io.fabricbeans.infiniband.mad;

/** A port's address, state, widths and speeds. The modifier is the port's number. */
public final class PortInfo {
  public static final Attribute ATTRIBUTE = new Attribute("PortInfo", 0x0015, 64);

  /** In the modifier of a Set: the sender knows about the extended speed fields. */
  public static final int MODIFIER_EXTENDED_SPEEDS = 1 << 31;

  public static final Field M_KEY = Field.bytes(0, 8);
  public static final Field SUBNET_PREFIX = Field.bytes(8, 8);
  public static final Field LID = Field.bytes(16, 2);
  public static final Field MASTER_SM_LID = Field.bytes(18, 2);
  public static final Field CAPABILITY_MASK = Field.bytes(20, 4);
  public static final Field LOCAL_PORT = Field.bytes(28, 1);
  public static final Field WIDTH_ENABLED = Field.bytes(29, 1);
  public static final Field WIDTH_SUPPORTED = Field.bytes(30, 1);
  public static final Field WIDTH_ACTIVE = Field.bytes(31, 1);
  public static final Field SPEED_SUPPORTED = Field.masked(32, 0xF0);
  public static final Field STATE = Field.masked(32, 0x0F);
  public static final Field PHYSICAL_STATE = Field.masked(33, 0xF0);
  public static final Field LMC = Field.masked(34, 0x07);
  public static final Field SPEED_ACTIVE = Field.masked(35, 0xF0);
  public static final Field SPEED_ENABLED = Field.masked(35, 0x0F);
  public static final Field NEIGHBOR_MTU = Field.masked(36, 0xF0);
  public static final Field MASTER_SM_SL = Field.masked(36, 0x0F);
  public static final Field OPERATIONAL_VLS = Field.masked(43, 0xF0);

  /** A bit for the packets that come in, and one for those that go out. */
  public static final Field PARTITION_ENFORCEMENT = Field.masked(43, 0x0C);

  public static final Field CLIENT_REREGISTER = Field.masked(51, 0x80);
  public static final Field SPEED_EXT2_ACTIVE = Field.masked(56, 0x60);
  public static final Field SPEED_EXT2_SUPPORTED = Field.masked(56, 0x18);
  public static final Field SPEED_EXT2_ENABLED = Field.masked(56, 0x07);
  public static final Field CAPABILITY_MASK2 = Field.bytes(60, 2);
  public static final Field SPEED_EXT_ACTIVE = Field.masked(62, 0xF0);
  public static final Field SPEED_EXT_SUPPORTED = Field.masked(62, 0x0F);
  public static final Field SPEED_EXT_ENABLED = Field.masked(63, 0x1F);

  public static final int IS_SM = 1 << 1;

  /** The port has no queue pair 0, and so cannot send SMPs. */
  public static final int IS_SM_DISABLED = 1 << 10;

  public static final int HAS_EXTENDED_SPEEDS = 1 << 14;
  public static final int HAS_CAPABILITY_MASK2 = 1 << 15;

  /** In the second capability mask. */
  public static final int HAS_EXTENDED_SPEEDS2 = 0x0800;

  /** In the second capability mask. */
  public static final int HAS_PORT_INFO_EXTENDED = 0x0002;

  private PortInfo() {}
}
