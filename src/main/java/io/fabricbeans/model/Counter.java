package io.fabricbeans.model;

import java.util.List;
import java.util.Optional;

/** Every port counter, under the name that {@code perfquery} or Omni-Path's tools give it. */
public enum Counter {
  SYMBOL_ERRORS(
      "SymbolErrorCounter", "port_symbol_errors", Kind.ERROR, "Symbol errors on one or more lanes"),
  LINK_ERROR_RECOVERY(
      "LinkErrorRecoveryCounter",
      "port_link_error_recovery",
      Kind.ERROR,
      "Times that the link retrained and recovered"),
  LINK_DOWNED(
      "LinkDownedCounter",
      "port_link_downed",
      Kind.ERROR,
      "Times that the link failed to recover and went down"),
  RCV_ERRORS("PortRcvErrors", "port_rcv_errors", Kind.ERROR, "Packets received with an error"),
  RCV_REMOTE_PHYSICAL_ERRORS(
      "PortRcvRemotePhysicalErrors",
      "port_rcv_remote_physical_errors",
      Kind.ERROR,
      "Packets received that an earlier hop had marked bad"),
  RCV_SWITCH_RELAY_ERRORS(
      "PortRcvSwitchRelayErrors",
      "port_rcv_switch_relay_errors",
      Kind.ERROR,
      "Packets received that the switch could not forward"),
  XMIT_DISCARDS(
      "PortXmitDiscards",
      "port_xmit_discards",
      Kind.ERROR,
      "Outbound packets dropped because the port was down or congested"),

  XMIT_CONSTRAINT_ERRORS(
      "PortXmitConstraintErrors",
      "port_xmit_constraint_errors",
      Kind.ERROR,
      "Outbound packets dropped by a partition or raw-packet filter"),
  RCV_CONSTRAINT_ERRORS(
      "PortRcvConstraintErrors",
      "port_rcv_constraint_errors",
      Kind.ERROR,
      "Inbound packets dropped by a partition or raw-packet filter"),
  LOCAL_LINK_INTEGRITY_ERRORS(
      "LocalLinkIntegrityErrors",
      "port_local_link_integrity_errors",
      Kind.ERROR,
      "Times that physical errors passed the port's own threshold"),
  EXCESSIVE_BUFFER_OVERRUNS(
      "ExcessiveBufferOverrunErrors",
      "port_excessive_buffer_overruns",
      Kind.ERROR,
      "Times that receive buffers overran in several periods running"),
  QP1_DROPPED(
      "QP1Dropped",
      "port_qp1_dropped",
      Kind.ERROR,
      "General management packets dropped for lack of buffers"),
  VL15_DROPPED(
      "VL15Dropped",
      "port_vl15_dropped",
      Kind.ERROR,
      "Subnet management packets dropped for lack of buffers"),
  XMIT_WAIT(
      "PortXmitWait",
      "port_xmit_wait",
      Kind.WAIT,
      "Ticks in which the port had data but could not send it"),
  XMIT_DATA("PortXmitData", "port_xmit_bytes", Kind.DATA, "Data sent"),
  RCV_DATA("PortRcvData", "port_rcv_bytes", Kind.DATA, "Data received"),
  XMIT_PACKETS("PortXmitPkts", "port_xmit_packets", Kind.PACKETS, "Packets sent"),
  RCV_PACKETS("PortRcvPkts", "port_rcv_packets", Kind.PACKETS, "Packets received"),
  UNICAST_XMIT_PACKETS(
      "PortUnicastXmitPkts", "port_unicast_xmit_packets", Kind.PACKETS, "Unicast packets sent"),
  UNICAST_RCV_PACKETS(
      "PortUnicastRcvPkts", "port_unicast_rcv_packets", Kind.PACKETS, "Unicast packets received"),
  MULTICAST_XMIT_PACKETS(
      "PortMulticastXmitPkts",
      "port_multicast_xmit_packets",
      Kind.PACKETS,
      "Multicast packets sent"),
  MULTICAST_RCV_PACKETS(
      "PortMulticastRcvPkts",
      "port_multicast_rcv_packets",
      Kind.PACKETS,
      "Multicast packets received"),
  FM_CONFIG_ERRORS(
      "FMConfigErrors",
      "port_fm_config_errors",
      Kind.ERROR,
      "Omni-Path: packets that did not fit how the fabric manager set the link up"),
  UNCORRECTABLE_ERRORS(
      "UncorrectableErrors",
      "port_uncorrectable_errors",
      Kind.ERROR,
      "Omni-Path: errors inside the device that it could not correct"),
  CONGESTION_DISCARDS(
      "SwPortCongestion",
      "port_congestion_discards",
      Kind.ERROR,
      "Omni-Path: packets that a switch port dropped because of congestion"),
  RCV_FECN(
      "PortRcvFECN",
      "port_rcv_fecn",
      Kind.MARKS,
      "Omni-Path: packets received with a forward congestion notice"),
  RCV_BECN(
      "PortRcvBECN",
      "port_rcv_becn",
      Kind.MARKS,
      "Omni-Path: packets received with a backward congestion notice"),
  MARK_FECN(
      "PortMarkFECN",
      "port_mark_fecn",
      Kind.MARKS,
      "Omni-Path: packets that this port marked with a forward congestion notice"),
  XMIT_TIME_CONGESTED(
      "PortXmitTimeCong",
      "port_xmit_time_congested",
      Kind.WAIT,
      "Omni-Path: flit times in which the port was congested"),
  XMIT_WASTED_BANDWIDTH(
      "PortXmitWastedBW",
      "port_xmit_wasted_bandwidth",
      Kind.WAIT,
      "Omni-Path: flit times lost because a packet that was begun could not go on"),
  XMIT_WAIT_DATA(
      "PortXmitWaitData",
      "port_xmit_wait_data",
      Kind.WAIT,
      "Omni-Path: flit times in which the port waited for the rest of a packet"),
  RCV_BUBBLE(
      "PortRcvBubble",
      "port_rcv_bubble",
      Kind.WAIT,
      "Omni-Path: idle flit times within packets received"),
  INACTIVE_DISCARDS(
      "PortInactiveDiscards",
      "port_inactive_discards",
      Kind.ERROR,
      "Those of PortXmitDiscards that were for a link that was down");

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

  /** The counters that are {@linkplain #error errors}. */
  public static final List<Counter> ERRORS = ALL.stream().filter(Counter::error).toList();

  private final String label;
  private final String metricName;
  private final Kind kind;
  private final String description;

  Counter(String label, String metricName, Kind kind, String description) {
    this.metricName = metricName;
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

  /** Its series in Prometheus, without the common prefix and the suffix of a total. */
  public String metricName() {
    return metricName;
  }

  public Kind kind() {
    return kind;
  }

  /**
   * Whether its growth is "errors", wherever those are judged, added up or ranked: a fault of a
   * link or of its settings, and neither congestion nor a routine drop.
   */
  public boolean error() {
    return kind == Kind.ERROR && !congestion() && !routineDrop();
  }

  /** Whether it counts drops that a sound link has too. Only a site's own limit alerts on them. */
  public boolean routineDrop() {
    return this == VL15_DROPPED || this == QP1_DROPPED || this == INACTIVE_DISCARDS;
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
