package io.fabricbeans.sources.omnipath.records;

/** 64 bytes of the memory of the cable in a port, as the manager read it when the link came up. */
public final class CableRecord {
  public static final StructField LID = StructField.at(0, 4);
  public static final StructField PORT = StructField.at(4, 1);

  /** One less than the number of bytes. */
  public static final StructField LENGTH = StructField.at(5, 1).bits(1, 7);

  public static final StructField ADDRESS = StructField.at(6, 2).bits(4, 15);
  public static final StructField PORT_TYPE = StructField.at(6, 2).bits(0, 3);

  public static final int DATA = 8;
  public static final int DATA_SIZE = 64;

  /** Where the page with the cable's identity starts, and its size. It takes two records. */
  public static final int PAGE = 128;

  /** The manager refuses a query that does not select by length and address. */
  public static final long BY_LENGTH_AND_ADDRESS = 0x14;

  private CableRecord() {}
}
