package io.fabricbeans.infiniband.mad;

/** What an agent can do, and in a redirecting reply, where to ask instead. */
public final class ClassPortInfo {
  public static final Attribute ATTRIBUTE = new Attribute("ClassPortInfo", 0x0001, 40);

  public static final Field BASE_VERSION = Field.bytes(0, 1);
  public static final Field CLASS_VERSION = Field.bytes(1, 1);
  public static final Field CAPABILITY_MASK = Field.bytes(2, 2);
  public static final Field CAPABILITY_MASK2 = new Field(32, 27);

  /** The byte at which the {@link Gid} to redirect to begins. It is zero if none is needed. */
  public static final int REDIRECT_GID = 8;

  public static final Field REDIRECT_SL = Field.masked(25, 0xF0);
  public static final Field REDIRECT_LID = Field.bytes(28, 2);
  public static final Field REDIRECT_P_KEY = Field.bytes(30, 2);
  public static final Field REDIRECT_QP = Field.bytes(33, 3);
  public static final Field REDIRECT_Q_KEY = Field.bytes(36, 4);

  /** 64-bit counts of data and packets, unicast and multicast too. */
  public static final int HAS_EXTENDED = 1 << 9;

  /** The same without unicast and multicast. */
  public static final int HAS_EXTENDED_NO_CASTS = 1 << 10;

  public static final int HAS_XMIT_WAIT = 1 << 12;
  public static final int HAS_QP1_DROPPED = 1 << 15;

  /** In the second mask: PortCountersExtended holds 64-bit error counters too. */
  public static final int HAS_EXTENDED_ERRORS = 1 << 1;

  private ClassPortInfo() {}
}
