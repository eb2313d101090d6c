package io.fabricbeans.sources.omnipath.records;

/** One for each direction of a link. */
public final class LinkRecord {
  public static final StructField FROM_LID = StructField.at(0, 4);
  public static final StructField FROM_PORT = StructField.at(4, 1);
  public static final StructField TO_PORT = StructField.at(5, 1);
  public static final StructField TO_LID = StructField.at(8, 4);

  private LinkRecord() {}
}
