package io.fabricbeans.outputs.http.page;

import io.fabricbeans.queries.gauges.FabricPort;
import io.fabricbeans.queries.gauges.PortGauges;
import org.jspecify.annotations.Nullable;

/**
 * What goes one way through a port now.
 *
 * @param percent of the link's data rate, or null if that rate is not known
 */
record Traffic(double bytesPerSecond, @Nullable Integer percent) {
  static @Nullable Traffic sent(FabricPort port) {
    return of(PortGauges.XMIT_BYTE_RATE.read(port), PortGauges.XMIT_UTILIZATION.read(port));
  }

  static @Nullable Traffic received(FabricPort port) {
    return of(PortGauges.RCV_BYTE_RATE.read(port), PortGauges.RCV_UTILIZATION.read(port));
  }

  private static @Nullable Traffic of(@Nullable Double bytesPerSecond, @Nullable Double percent) {
    return bytesPerSecond == null
        ? null
        : new Traffic(bytesPerSecond, percent == null ? null : (int) Math.round(percent));
  }
}
