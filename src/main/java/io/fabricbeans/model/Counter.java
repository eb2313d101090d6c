package io.fabricbeans.model;

import java.util.List;
import java.util.Optional;

/** Every port counter, under the name that {@code perfquery} or Omni-Path's tools give it. */
public enum Counter {
  SYMBOL_ERRORS("SymbolErrorCounter", Kind.ERROR, "Symbol errors on one or more lanes"),
  LINK_ERROR_RECOVERY(
      "LinkErrorRecoveryCounter", Kind.ERROR, "Times that the link retrained and recovered"),
  LINK_DOWNED(
      "LinkDownedCounter", Kind.ERROR, "Times that the link failed to recover and went down"),
  RCV_ERRORS("PortRcvErrors", Kind.ERROR, "Packets received with an error"),
  RCV_REMOTE_PHYSICAL_ERRORS(
      "PortRcvRemotePhysicalErrors",
      Kind.ERROR,
      "Packets received that an earlier hop had marked bad"),
  RCV_SWITCH_RELAY_ERRORS(
      "PortRcvSwitchRelayErrors", Kind.ERROR, "Packets received that the switch could not forward"),
  XMIT_DISCARDS(
      "PortXmitDiscards",
      Kind.ERROR,
      "Outbound packets dropped because the port was down or congested"),
  XMIT_CONSTRAINT_ERRORS(
      "PortXmitConstraintErrors",
      Kind.ERROR,
      "Outbound packets dropped by a partition or raw-packet filter"),
  RCV_CONSTRAINT_ERRORS(
      "PortRcvConstraintErrors",
      Kind.ERROR,
      "Inbound packets dropped by a partition or raw-packet filter"),
  LOCAL_LINK_INTEGRITY_ERRORS(
      "LocalLinkIntegrityErrors",
      Kind.ERROR,
      "Times that physical errors passed the port's own threshold"),
  EXCESSIVE_BUFFER_OVERRUNS(
      "ExcessiveBufferOverrunErrors",
      Kind.ERROR,
      "Times that receive buffers overran in several periods running"),
  QP1_DROPPED("QP1Dropped", Kind.ERROR, "General management packets dropped for lack of buffers"),
  VL15_DROPPED("VL15Dropped", Kind.ERROR, "Subnet management packets dropped for lack of buffers"),
  XMIT_WAIT("PortXmitWait", Kind.WAIT, "Ticks in which the port had data but could not send it"),
  XMIT_DATA("PortXmitData", Kind.DATA, "Data sent"),
  RCV_DATA("PortRcvData", Kind.DATA, "Data received"),
  XMIT_PACKETS("PortXmitPkts", Kind.PACKETS, "Packets sent"),
  RCV_PACKETS("PortRcvPkts", Kind.PACKETS, "Packets received"),
  UNICAST_XMIT_PACKETS("PortUnicastXmitPkts", Kind.PACKETS, "Unicast packets sent"),
  UNICAST_RCV_PACKETS("PortUnicastRcvPkts", Kind.PACKETS, "Unicast packets received"),
  MULTICAST_XMIT_PACKETS("PortMulticastXmitPkts", Kind.PACKETS, "Multicast packets sent"),
  MULTICAST_RCV_PACKETS("PortMulticastRcvPkts", Kind.PACKETS, "Multicast packets received"),
  FM_CONFIG_ERRORS(
      "FMConfigErrors",
      Kind.ERROR,
      "Omni-Path: packets that did not fit how the fabric manager set the link up"),
  UNCORRECTABLE_ERRORS(
      "UncorrectableErrors",
      Kind.ERROR,
      "Omni-Path: errors inside the device that it could not correct"),
  CONGESTION_DISCARDS(
      "SwPortCongestion",
      Kind.ERROR,
      "Omni-Path: packets that a switch port dropped because of congestion"),
  RCV_FECN(
      "PortRcvFECN", Kind.MARKS, "Omni-Path: packets received with a forward congestion notice"),
  RCV_BECN(
      "PortRcvBECN", Kind.MARKS, "Omni-Path: packets received with a backward congestion notice"),
  MARK_FECN(
      "PortMarkFECN",
      Kind.MARKS,
      "Omni-Path: packets that this port marked with a forward congestion notice"),
  XMIT_TIME_CONGESTED(
      "PortXmitTimeCong", Kind.WAIT, "Omni-Path: flit times in which the port was congested"),
  XMIT_WASTED_BANDWIDTH(
      "PortXmitWastedBW",
      Kind.WAIT,
      "Omni-Path: flit times lost because a packet that was begun could not go on"),
  XMIT_WAIT_DATA(
      "PortXmitWaitData",
      Kind.WAIT,
      "Omni-Path: flit times in which the port waited for the rest of a packet"),
  RCV_BUBBLE("PortRcvBubble", Kind.WAIT, "Omni-Path: idle flit times within packets received");

  /** What a counter counts. */
  public enum Kind {
    /** Faults and drops: what {@code resetErrorCounters} clears. */
    ERROR("events"),
    WAIT("ticks"),
    /** Packets that carry a notice of congestion. */
    MARKS("packets"),
    /** Raw values are in the hardware's own unit, totals in bytes. */
    DATA("bytes"),
    PACKETS("packets");

    private final String unit;

    Kind(String unit) {
      this.unit = unit;
    }

    /** The unit of a total. */
    public String unit() {
      return unit;
    }
  }

  public static final List<Counter> ALL = List.of(values());

  private final String label;
  private final Kind kind;
  private final String description;

  Counter(String label, Kind kind, String description) {
    this.label = label;
    this.kind = kind;
    this.description = description;
  }

  /** The counter with this label, in any letter case. */
  public static Optional<Counter> parse(String label) {
    return ALL.stream().filter(counter -> counter.label.equalsIgnoreCase(label)).findFirst();
  }

  public String label() {
    return label;
  }

  public Kind kind() {
    return kind;
  }

  /** Whether it tells of too much traffic rather than of a bad link. */
  public boolean congestion() {
    return kind == Kind.WAIT
        || kind == Kind.MARKS
        || this == XMIT_DISCARDS
        || this == CONGESTION_DISCARDS;
  }

  public String description() {
    return description;
  }
}
