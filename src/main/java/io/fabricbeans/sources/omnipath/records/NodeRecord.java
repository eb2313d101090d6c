package io.fabricbeans.sources.omnipath.records;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** One for each switch, and one for each linked port of an adapter. */
public final class NodeRecord {
  public static final int ADAPTER = 1;
  public static final int SWITCH = 2;

  public static final Field LID = Field.at(0, 4);
  public static final Field TYPE = Field.at(10, 1);
  public static final Field PORT_COUNT = Field.at(11, 1);
  public static final Field SYSTEM_IMAGE_GUID = Field.at(16, 8);
  public static final Field NODE_GUID = Field.at(24, 8);
  public static final Field PORT_GUID = Field.at(32, 8);
  public static final Field DEVICE_ID = Field.at(42, 2);
  public static final Field VENDOR_ID = Field.at(48, 4).bits(0, 23);
  public static final Field LOCAL_PORT = Field.at(48, 4).bits(24, 31);

  private static final int DESCRIPTION = 52;
  private static final int DESCRIPTION_SIZE = 64;

  private NodeRecord() {}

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
