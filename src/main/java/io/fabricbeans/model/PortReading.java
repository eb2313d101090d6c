package io.fabricbeans.model;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one port told of its physical layer. Null means that it did not tell this time, and never
 * that something is absent or well. All text is on one line, and is otherwise untrusted.
 *
 * @param takenAtMillis by the steady clock
 * @param errorDetails why packets were received in error or discarded, by the counters' standard
 *     names. Only those above 0 are listed, and each stops at 65,535.
 * @param module null too for a cable with no sensors
 * @param diagnosis the firmware's words on a link that is down
 * @param linkDownReason why the link last went down
 */
public record PortReading(
    long takenAtMillis,
    @Nullable FecMode fecMode,
    @Nullable BitErrors bitErrors,
    @Nullable FecHistogram fecHistogram,
    @Nullable FecBlocks fecBlocks,
    @Nullable Map<String, Integer> errorDetails,
    @Nullable CableIdentity cable,
    @Nullable ModuleSensors module,
    @Nullable String diagnosis,
    @Nullable String linkDownReason) {
  /** The keys of {@code errorDetails} that tell of receive errors, in the standard's order. */
  public static final List<String> RCV_ERROR_REASONS =
      List.of(
          "PortLocalPhysicalErrors",
          "PortMalformedPacketErrors",
          "PortBufferOverrunErrors",
          "PortDLIDMappingErrors",
          "PortVLMappingErrors",
          "PortLoopingErrors");

  /** The same for discards. The first is for a link that was down. */
  public static final List<String> DISCARD_REASONS =
      List.of(
          "PortInactiveDiscards",
          "PortNeighborMTUDiscards",
          "PortSwLifetimeLimitDiscards",
          "PortSwHOQLifetimeLimitDiscards");

  public PortReading {
    errorDetails = errorDetails == null ? null : Map.copyOf(errorDetails);
  }
}
