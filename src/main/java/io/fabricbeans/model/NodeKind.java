package io.fabricbeans.model;

/** What a node is. The label is the {@code type} key of its MBean. */
public enum NodeKind {
  SWITCH("Switch"),
  HCA("Hca"),
  ROUTER("Router");

  private final String label;

  NodeKind(String label) {
    this.label = label;
  }

  public String label() {
    return label;
  }
}
