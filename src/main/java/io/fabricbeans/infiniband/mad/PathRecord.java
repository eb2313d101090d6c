package io.fabricbeans.infiniband.mad;

/** The subnet administrator's advice on how to reach one port from another. */
public final class PathRecord {
  public static final Attribute ATTRIBUTE = new Attribute("PathRecord", 0x0035, 58);

  public static final int DESTINATION_GID = 8;
  public static final int SOURCE_GID = 24;
  public static final Field DESTINATION_LID = Field.bytes(40, 2);
  public static final Field SOURCE_LID = Field.bytes(42, 2);
  public static final Field REVERSIBLE = Field.masked(49, 0x80);
  public static final Field PATH_COUNT = Field.masked(49, 0x7F);
  public static final Field P_KEY = Field.bytes(50, 2);
  public static final Field SL = Field.masked(53, 0x0F);

  public static final long MATCH_GIDS = 1 << 2 | 1 << 3;
  public static final long MATCH_DESTINATION_LID = 1 << 4;
  public static final long MATCH_SOURCE_LID = 1 << 5;
  public static final long MATCH_REVERSIBLE = 1 << 11;
  public static final long MATCH_PATH_COUNT = 1 << 12;
  public static final long MATCH_P_KEY = 1 << 13;

  private PathRecord() {}
}
