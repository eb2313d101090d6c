package io.fabricbeans.model;

/** What a port of this host is for. */
public enum PortFunction {
  PHYSICAL,
  /** An SR-IOV function, which shares the link of a physical one. */
  VIRTUAL,
  /**
   * The way to a GPU host's own NVSwitches. It looks like an InfiniBand port, and is on no fabric.
   */
  NVSWITCH_MANAGEMENT,
  /** One plane of an XDR port, on the device that carries that port's subnet management packets. */
  SMI
}
