package io.fabricbeans.queries.gauges;

import io.fabricbeans.model.LinkDetail;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.LinkStatus;
import io.fabricbeans.model.Plane;
import io.fabricbeans.snapshot.congestion.Wait;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The gauges of a port. Those of traffic have no series, since Prometheus works rates out from the
 * totals, and no row, since the page draws them as bars.
 */
public final class PortGauges {
  public static final Gauge<LinkReading, Double> RATE =
      Gauge.of(
          "RateGbps",
          Double.class,
          "Gb/s",
          "The nominal rate in Gb/s: 200 for 4X HDR",
          port ->
              port.link()
                  .map(LinkStatus::rate)
                  .filter(LinkRate::known)
                  .map(LinkRate::nominalGbps)
                  .orElse(null));
  public static final Gauge<LinkReading, Double> XMIT_BYTE_RATE =
      Gauge.of(
          "XmitBytesPerSecond",
          Double.class,
          "bytes/s",
          "Bytes sent per second between the last two readings",
          LinkReading::xmitBytesPerSecond);
  public static final Gauge<LinkReading, Double> RCV_BYTE_RATE =
      Gauge.of(
          "RcvBytesPerSecond",
          Double.class,
          "bytes/s",
          "Bytes received per second between the last two readings",
          LinkReading::rcvBytesPerSecond);
  public static final Gauge<LinkReading, Double> XMIT_UTILIZATION =
      Gauge.of(
          "XmitUtilizationPercent",
          Double.class,
          "percent",
          "Percent of the data rate, after encoding, used for sending",
          port -> utilization(XMIT_BYTE_RATE.read(port), port.link().map(LinkStatus::xmitRate)));
  public static final Gauge<LinkReading, Double> RCV_UTILIZATION =
      Gauge.of(
          "RcvUtilizationPercent",
          Double.class,
          "percent",
          "Percent of the data rate, after encoding, used for receiving",
          port -> utilization(RCV_BYTE_RATE.read(port), port.link().map(LinkStatus::rcvRate)));
  public static final Gauge<FabricPort, Integer> LINK_QUALITY =
      Gauge.<FabricPort, Integer>of(
              "LinkQuality",
              Integer.class,
              "grade",
              "Omni-Path: how the port rates its link, from 1, bad, to 5, excellent",
              port -> port.link().map(LinkStatus::detail).map(LinkDetail::quality).orElse(null))
          .withSeries(
              MetricGroup.STATE, "port_link_quality", "Omni-Path: from 1, bad, to 5, excellent")
          .withRow("Link quality");

  private static final Gauge<FabricPort, Integer> PLANES =
      Gauge.<FabricPort, Integer>of(
              "ActivePlanes",
              Integer.class,
              "planes",
              "XDR: how many of the link's four planes were seen to be Active",
              port ->
                  port.link()
                      .filter(link -> link.planes() != null)
                      .map(
                          link ->
                              link.planesThat(plane -> plane.condition() == Plane.Condition.ACTIVE)
                                  .size())
                      .orElse(null))
          .withRow("Active planes");

  public static final Gauge<FabricPort, Double> WAIT_PERCENT =
      Gauge.<FabricPort, Double>of(
              "XmitWaitPercent",
              Double.class,
              "percent",
              "Percent of the time between the last two readings in which the port had data but"
                  + " could not send it; null where the tick is not known",
              port -> waited(port).map(Wait::percent).orElse(null))
          .withRow("Time waited");

  public static final Gauge<FabricPort, Double> WAIT_GBPS =
      Gauge.<FabricPort, Double>of(
              "XmitWaitGbps",
              Double.class,
              "Gb/s",
              "What the link would have carried in the share of XmitWaitPercent",
              port -> waited(port).map(Wait::gbps).orElse(null))
          .withRow("Lost to waits");

  public static final Gauge<FabricPort, Double> WAIT_TICK =
      Gauge.<FabricPort, Double>of(
              "XmitWaitTickSeconds",
              Double.class,
              "seconds",
              "How long a tick of PortXmitWait lasts at the link's rate; null where that is not"
                  + " known",
              port ->
                  port.linkUp() ? port.situation().snapshot().waits().tickSeconds(port.id()) : null)
          .withSeries(
              MetricGroup.CONGESTION,
              "port_xmit_wait_tick_seconds",
              "How long a tick of the port's waits lasts, where that is known");

  /** Those that this host's own ports have too. */
  public static final List<Gauge<? super LinkReading, ?>> OF_ANY_PORT =
      List.of(RATE, XMIT_BYTE_RATE, RCV_BYTE_RATE, XMIT_UTILIZATION, RCV_UTILIZATION);

  public static final List<Gauge<? super FabricPort, ?>> ALL =
      Stream.<Gauge<? super FabricPort, ?>>concat(
              OF_ANY_PORT.stream(),
              Stream.concat(
                  Stream.of(LINK_QUALITY, PLANES, WAIT_PERCENT, WAIT_GBPS, WAIT_TICK),
                  SignalGauges.ALL.stream()))
          .toList();

  private PortGauges() {}

  private static @Nullable Double utilization(
      @Nullable Double bytesPerSecond, Optional<LinkRate> rate) {
    return bytesPerSecond == null
        ? null
        : rate.filter(LinkRate::known)
            .map(known -> known.utilizationPercent(bytesPerSecond))
            .orElse(null);
  }

  private static Optional<Wait> waited(FabricPort port) {
    return Optional.ofNullable(port.situation().waitOf(port.id()));
  }
}
