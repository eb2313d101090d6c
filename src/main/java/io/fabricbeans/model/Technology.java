package io.fabricbeans.model;

/** The kinds of link that an adapter can speak. */
public enum Technology {
  INFINIBAND("InfiniBand"),
  OMNI_PATH("Omni-Path"),
  ETHERNET("Ethernet"),
  /** Of a local port that does not tell, or speaks yet another. */
  UNTOLD("Unknown");

  private final String label;

  Technology(String label) {
    this.label = label;
  }

  public String label() {
    return label;
  }

  /** Omni-Path's driver calls its link layer InfiniBand, and udev may rename hfi1_0 to opa.... */
  public static boolean isOmniPathDevice(String device) {
    return device.startsWith("hfi") || device.startsWith("opa");
  }
}
