package io.fabricbeans.sources.omnipath.records;

/** Describes an image: all counters, as one sweep of the performance manager found them. */
public final class ImageRecord {
  public static final int ATTRIBUTE = 0xAB;
  public static final int SIZE = 232;

  /** These three take and give an image's identifier alone, with which this record starts. */
  public static final int FREEZE = 0xA7;

  public static final int RELEASE = 0xA8;
  public static final int RENEW = 0xA9;
  public static final int ID_SIZE = 16;

  /** The number that stands for whichever image is the newest. */
  public static final long LIVE = 0;

  public static final StructField NUMBER = StructField.at(0, 8);

  /** Seconds of the epoch, by the manager's clock. */
  public static final StructField SWEEP_START = StructField.at(16, 8);

  public static final StructField SWEEP_MICROS = StructField.at(24, 4);
  public static final StructField INTERVAL_SECONDS = StructField.at(68, 4);

  private ImageRecord() {}
}
