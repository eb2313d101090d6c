package io.fabricbeans.infiniband.mad;

/** The text that a node calls itself by. */
public final class NodeDescription {
  public static final Attribute ATTRIBUTE = new Attribute("NodeDescription", 0x0010, 64);

  private NodeDescription() {}

  public static String read(Block data) {
    return data.text(ATTRIBUTE.size());
  }

  /** Writes as much of the text as fits. */
  public static void write(Block data, String text) {
    data.setText(text, ATTRIBUTE.size());
  }
}
