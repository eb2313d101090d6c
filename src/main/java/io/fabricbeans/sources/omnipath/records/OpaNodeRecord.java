package io.fabricbeans.sources.omnipath.records;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** One for each switch, and one for each linked port of an adapter. */
public final class OpaNodeRecord {
  public static final int ADAPTER = 1;
  public static final int SWITCH = 2;

  public static final StructField LID = StructField.at(0, 4);
  public static final StructField TYPE = StructField.at(10, 1);
  public static final StructField PORT_COUNT = StructField.at(11, 1);
  public static final StructField SYSTEM_IMAGE_GUID = StructField.at(16, 8);
  public static final StructField NODE_GUID = StructField.at(24, 8);
  public static final StructField PORT_GUID = StructField.at(32, 8);
  public static final StructField DEVICE_ID = StructField.at(42, 2);
  public static final StructField VENDOR_ID = StructField.at(48, 4).bits(0, 23);
  public static final StructField LOCAL_PORT = StructField.at(48, 4).bits(24, 31);

  private static final int DESCRIPTION = 52;
  private static final int DESCRIPTION_SIZE = 64;

  private OpaNodeRecord() {}

  /** A description that fills its field has no terminator. */
  public static String description(Struct node) {
    String text =
        new String(node.part(DESCRIPTION, DESCRIPTION_SIZE).toBytes(), StandardCharsets.UTF_8);
    int end = text.indexOf(0);
    return end < 0 ? text : text.substring(0, end);
  }

  public static void describe(Struct node, String description) {
    node.put(
        DESCRIPTION, Arrays.copyOf(description.getBytes(StandardCharsets.UTF_8), DESCRIPTION_SIZE));
  }
}
