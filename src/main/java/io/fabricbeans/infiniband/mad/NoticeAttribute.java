package io.fabricbeans.infiniband.mad;

/**
 * A trap, as a Report carries it. What its details hold depends on the trap's number. The M_Key in
 * trap 256 is left undeclared, so that nothing reads it.
 */
public final class NoticeAttribute {
  public static final Attribute ATTRIBUTE = new Attribute("Notice", 0x0002, 80);

  public static final Field IS_GENERIC = Field.masked(0, 0x80);
  public static final Field TYPE = Field.masked(0, 0x7F);

  /** The kind of node that raised a generic trap; in a vendor's trap, the vendor's ID. */
  public static final Field PRODUCER = Field.bytes(1, 3);

  /** In a vendor's trap, the device's ID. */
  public static final Field TRAP_NUMBER = Field.bytes(4, 2);

  public static final Field ISSUER_LID = Field.bytes(6, 2);

  /** The byte at which the issuer's {@link Gid} begins. */
  public static final int ISSUER_GID = 64;

  /** Traps 64 to 67: the byte at which the {@link Gid} of the port or group begins. */
  public static final int SUBJECT_GID = 16;

  /** Trap 128: the switch on which a port changed state. */
  public static final Field SWITCH_LID = Field.bytes(10, 2);

  /** Traps 129 to 131, 144 and 145: the node concerned. Traps 256 to 259: the offender. */
  public static final Field LID = Field.bytes(12, 2);

  /** Traps 129 to 131. */
  public static final Field PORT = Field.bytes(14, 1);

  /** Trap 144. */
  public static final Field CAPABILITY_MASK = Field.bytes(16, 4);

  /** Trap 144: bit 0 is the description, 1 the enabled widths, 2 and 5 the enabled speeds. */
  public static final Field CHANGE_FLAGS = Field.bytes(20, 2);

  /** Trap 145. */
  public static final Field SYSTEM_IMAGE_GUID = Field.bytes(16, 8);

  /** Traps 257 to 259: where the refused packet was going. */
  public static final Field DESTINATION_LID = Field.bytes(14, 2);

  /** Traps 257 and 258: the P_Key or Q_Key that was refused. */
  public static final Field KEY = Field.bytes(16, 4);

  /** Trap 259: the switch port that refused the packet. */
  public static final Field SWITCH_PORT = Field.bytes(60, 1);

  private NoticeAttribute() {}
}
