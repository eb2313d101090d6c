package io.fabricbeans.infiniband.mad;

import io.fabricbeans.model.PKeyTable;

/** The subnet administrator's record of a multicast group, or of a port's place in one. */
public final class MulticastMemberRecord {
  public static final Attribute ATTRIBUTE = new Attribute("MCMemberRecord", 0x0038, 50);

  public static final Field MTU = Field.masked(38, 0x3F);
  public static final Field RATE = Field.masked(42, 0x3F);

  /** The record begins with the group's GID. */
  public static final long MATCH_GROUP = 1;

  private MulticastMemberRecord() {}

  /** The GID of IPv4's broadcast group in a partition: {@code ff12:401b:PKEY::ffff:ffff}. */
  public static Gid ipoibBroadcast(int partition) {
    return new Gid(
        0xFF12_401B_0000_0000L | (long) (partition | PKeyTable.FULL) << Short.SIZE, 0xFFFF_FFFFL);
  }
}
