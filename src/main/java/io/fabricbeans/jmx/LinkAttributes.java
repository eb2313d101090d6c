package io.fabricbeans.jmx;

import io.fabricbeans.queries.gauges.PortGauges;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The state, rate and counters of a port. Beans that have these also have an attribute for the
 * total of each {@link Counter}, under its label. What cannot be known is null.
 */
public interface LinkAttributes {
  @Described("The port GUID; all ports of a switch share one")
  @Nullable String getPortGuid();

  @Described("The first LID; null until a subnet manager assigns one")
  @Nullable Integer getLid();

  @Described("The port owns 2^Lmc LIDs")
  @Nullable Integer getLmc();

  @Described("Down, Init, Armed or Active")
  @Nullable String getState();

  @Described("Polling, Disabled, LinkUp or another physical state")
  @Nullable String getPhysicalState();

  @Described("Whether the state is Active")
  @Nullable Boolean getActive();

  @Described("The active width, 1X to 12X, in the narrower direction; null on a down port")
  @Nullable String getWidth();

  @Described("The active speed, such as EDR, HDR or 25G; null on a down port")
  @Nullable String getSpeed();

  /** See {@link PortGauges#RATE}. */
  @Nullable Double getRateGbps();

  @Described(value = "Bytes sent, in total", units = "bytes", counter = true)
  @Nullable Long getXmitBytes();

  @Described(value = "Bytes received, in total", units = "bytes", counter = true)
  @Nullable Long getRcvBytes();

  /** See {@link PortGauges#XMIT_BYTE_RATE}. */
  @Nullable Double getXmitBytesPerSecond();

  /** See {@link PortGauges#RCV_BYTE_RATE}. */
  @Nullable Double getRcvBytesPerSecond();

  /** See {@link PortGauges#XMIT_UTILIZATION}. */
  @Nullable Double getXmitUtilizationPercent();

  /** See {@link PortGauges#RCV_UTILIZATION}. */
  @Nullable Double getRcvUtilizationPercent();

  @Described("The last hardware values, exact to 64 unsigned bits, in the hardware's units")
  @Nullable Map<String, BigInteger> getRawCounters();

  @Described("The counters that are stuck at their maximum")
  @Nullable List<String> getSaturatedCounters();

  @Described(value = "Seconds since the counters were read", units = "seconds")
  @Nullable Long getCountersAgeSeconds();
}
