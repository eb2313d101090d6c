package io.fabricbeans.queries.gauges;

import io.fabricbeans.model.Counter;
import java.util.Arrays;
import java.util.Locale;

/** The sets of metrics that a scrape can choose among. */
public enum MetricGroup {
  /** A few dozen series for each fabric. Every other group has some for each port or node. */
  FABRIC,
  STATE,
  TRAFFIC,
  ERRORS,
  CONGESTION,
  CASTS,
  TRAPS,
  SIGNAL,
  HARDWARE;

  public static MetricGroup parse(String label) {
    return Arrays.stream(values())
        .filter(group -> group.name().equalsIgnoreCase(label))
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "Unknown group '"
                        + label
                        + "'. There are: "
                        + Arrays.toString(values()).toLowerCase(Locale.ROOT)));
  }

  public static MetricGroup of(Counter counter) {
    return switch (counter) {
      case XMIT_DATA, RCV_DATA, XMIT_PACKETS, RCV_PACKETS -> TRAFFIC;
      case UNICAST_XMIT_PACKETS,
          UNICAST_RCV_PACKETS,
          MULTICAST_XMIT_PACKETS,
          MULTICAST_RCV_PACKETS ->
          CASTS;
      case INACTIVE_DISCARDS -> CONGESTION;
      default -> counter.congestion() ? CONGESTION : ERRORS;
    };
  }
}
