package io.fabricbeans.sources.omnipath.records;

/** One for each subnet manager. The record also holds the SM_Key, which is never read. */
public final class ManagerRecord {
  public static final StructField LID = StructField.at(0, 4);
  public static final StructField PORT_GUID = StructField.at(8, 8);
  public static final StructField ACTIVITY = StructField.at(24, 4);
  public static final StructField STATE = StructField.at(32, 2).bits(0, 3);
  public static final StructField PRIORITY = StructField.at(32, 2).bits(12, 15);

  private ManagerRecord() {}
}
