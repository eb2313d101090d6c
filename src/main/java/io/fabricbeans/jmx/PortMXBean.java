package io.fabricbeans.jmx;

import io.fabricbeans.model.TimeSpan;
import io.fabricbeans.queries.gauges.PortGauges;
import java.util.List;
import java.util.Map;
import javax.management.MBeanOperationInfo;
import org.jspecify.annotations.Nullable;

/** {@code fabricbeans:type=Port,fabric=F,guid=G,port=N}, where G is the node's GUID. */
@Described("A port of a switch, adapter or router")
public interface PortMXBean extends LinkAttributes, TrapAttributes {
  @Described("The name of the port's node")
  String getNodeName();

  @Described("Whether the port answered when last asked")
  boolean isReachable();

  @Described(
      "The width that both ends have enabled, or that the link ran at before, or that was accepted")
  @Nullable String getExpectedWidth();

  @Described(
      "The speed that both ends have enabled, or that the link ran at before, or that was accepted")
  @Nullable String getExpectedSpeed();

  @Described("Whether the link runs below the expected width and speed; false on a down port")
  @Nullable Boolean getDegraded();

  @Described("The widest that both ends support")
  @Nullable String getBestSupportedWidth();

  @Described("The fastest that both ends support")
  @Nullable String getBestSupportedSpeed();

  @Described("Omni-Path: the lanes that the port still sends on")
  @Nullable String getXmitWidth();

  @Described("Omni-Path: the lanes that the port still receives on")
  @Nullable String getRcvWidth();

  /** See {@link PortGauges#LINK_QUALITY}. */
  @Nullable Integer getLinkQuality();

  @Described("Why the link last went down; on Omni-Path known only once the link is back")
  @Nullable String getLinkDownReason();

  @Described(
      "Omni-Path: why the other end last took the link down; known only once the link is back")
  @Nullable String getPeerLinkDownReason();

  @Described(value = "InfiniBand: the largest payload that the port sends", units = "bytes")
  @Nullable Integer getMtu();

  @Described(value = "InfiniBand: how many virtual lanes the port uses for data", units = "lanes")
  @Nullable Integer getVirtualLanes();

  @Described(
      "InfiniBand: the port's partitions, such as 0x7fff=full; of a switch's port only if it"
          + " enforces them")
  @Nullable List<String> getPKeys();

  @Described("The forward error correction that the link uses")
  @Nullable String getFecMode();

  @Described("The maker of the cable or module in this port, as last known")
  @Nullable String getCableVendor();

  @Described("The cable's part number, as last known")
  @Nullable String getCablePartNumber();

  @Described("The cable's serial number, as last known")
  @Nullable String getCableSerialNumber();

  @Described("Passive copper, active cable or optical module, as last known")
  @Nullable String getCableType();

  @Described("The firmware's words on a link that is down")
  @Nullable String getDiagnosis();

  @Described(
      "Why packets were received in error or discarded: the hardware's detail counters that are"
          + " above 0")
  @Nullable Map<String, Integer> getErrorDetails();

  @Described("The GUID of the node at the other end; null if none")
  @Nullable String getPeerGuid();

  @Described("The port at the other end; null if none")
  @Nullable Integer getPeerPort();

  @Described("The name of the node at the other end; null if none")
  @Nullable String getPeerName();

  @Described(value = "Times that the link was seen to go down", units = "events", counter = true)
  long getFlapCount();

  @Described(
      "Whether the link went down three times in 15 minutes, and has not been stable for 15 since")
  boolean isFlapping();

  /**
   * One step of a series. Times are in ISO 8601, UTC.
   *
   * @param value null for a gap
   */
  record HistoryPoint(String from, String to, @Nullable Double value) {}

  @Described(
      value =
          "A series: means a second of traffic and waits, bit error rates, or an error counter's"
              + " increases",
      impact = MBeanOperationInfo.INFO)
  List<HistoryPoint> history(
      @Described(
              "XmitBytes, RcvBytes, PortXmitWait, RawBer, EffectiveBer, SymbolBer or an error"
                  + " counter's name")
          String counter,
      @Described(TimeSpan.FROM) String from,
      @Described(TimeSpan.TO) String to);

  @Described("Takes all counters back to 0, in the hardware too")
  String resetCounters();

  @Described("Takes the error counters back to 0, in the hardware too")
  String resetErrorCounters();

  @Described(
      "Switches this cable off at its switch port, unless that would cut off a switch, this daemon"
          + " or a subnet manager")
  String disable();

  @Described("Switches this cable's switch port on again")
  String enable();
}
