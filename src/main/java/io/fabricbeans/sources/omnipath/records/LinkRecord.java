package io.fabricbeans.sources.omnipath.records;

/** One for each direction of a link. */
public final class LinkRecord {
  public static final Field FROM_LID = Field.at(0, 4);
  public static final Field FROM_PORT = Field.at(4, 1);
  public static final Field TO_PORT = Field.at(5, 1);
  public static final Field TO_LID = Field.at(8, 4);

  private LinkRecord() {}
}
