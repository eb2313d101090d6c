package io.fabricbeans.jmx;

import io.fabricbeans.model.FabricEvent;
import io.fabricbeans.queries.physical.AdapterInfo;
import io.fabricbeans.queries.physical.CableInfo;
import io.fabricbeans.queries.physical.SignalInfo;
import io.fabricbeans.queries.physical.SwitchInfo;
import io.fabricbeans.snapshot.Silence;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import javax.management.MBeanOperationInfo;
import org.jspecify.annotations.Nullable;

/**
 * {@code fabricbeans:type=Fabric,fabric=F}. All of a fabric's notifications come from this bean.
 */
@Described("One subnet")
public interface FabricMXBean
    extends AuditOperations, PathOperations, QueryOperations, HistoryOperations {
  String TARGET =
      "all, a host list such as node[001-004], a node's name or GUID, NODE:PORT or rack:NAME";

  /** A node that {@link #find} found, with the name of its MBean. */
  record Match(
      String name,
      String type,
      String guid,
      @Nullable Integer lid,
      boolean reachable,
      String objectName) {}

  /**
   * Something that happened.
   *
   * @param time in ISO 8601, UTC
   * @param who the operator or policy that did it, if one did
   */
  record Event(
      long sequence,
      String time,
      String type,
      String message,
      @Nullable String guid,
      @Nullable Integer port,
      @Nullable String who) {
    static Event of(FabricEvent event) {
      String time = event.time().truncatedTo(ChronoUnit.MILLIS).toString();
      return new Event(
          event.sequence(),
          time,
          event.type(),
          event.message(),
          Objects.toString(event.node(), null),
          event.port(),
          event.who());
    }
  }

  /** A silence in force, until a time in ISO 8601, UTC. */
  record SilenceInfo(String target, String reason, String who, String until) {
    static SilenceInfo of(Silence silence) {
      return new SilenceInfo(
          silence.target(),
          silence.reason(),
          silence.who(),
          silence.until().truncatedTo(ChronoUnit.SECONDS).toString());
    }
  }

  @Described("InfiniBand or Omni-Path")
  String getTechnology();

  @Described("Whether the data comes from the built-in simulator")
  boolean isSimulated();

  @Described("The file that the fabric was read from; null for a live one")
  @Nullable String getFile();

  @Described("The moment that the file shows, in ISO 8601, UTC; null for a live fabric")
  @Nullable String getFileDate();

  @Described("The local port or front end that the fabric is read through; null while none works")
  @Nullable String getAttachment();

  @Described(
      "Where the topology comes from: smp, the nodes themselves; or sa, the manager's tables, which"
          + " are only as fresh as its last sweep and may be a partial view. Null while no way in"
          + " works")
  @Nullable String getDiscovery();

  @Described("What cannot be seen or done through this way in, one line each")
  List<String> getLimits();

  @Described("Why the other attributes cannot be trusted now; null if they can")
  @Nullable String getProblem();

  @Described(value = "Switches that can be reached", units = "switches")
  int getSwitchCount();

  @Described(value = "Adapters that can be reached", units = "adapters")
  int getHcaCount();

  @Described(value = "Routers that can be reached", units = "routers")
  int getRouterCount();

  @Described(value = "Links that can be reached", units = "links")
  int getLinkCount();

  @Described(value = "Completed discoveries, polls and refreshes", units = "sweeps", counter = true)
  long getSweepCount();

  @Described(
      value = "Milliseconds that the last discovery took, its poll included",
      units = "milliseconds")
  @Nullable Long getLastDiscoveryDurationMillis();

  @Described(
      value = "Milliseconds that the last poll took; null until one has run outside a discovery",
      units = "milliseconds")
  @Nullable Long getLastPollDurationMillis();

  @Described(value = "Requests that the last sweep sent", units = "MADs")
  long getLastSweepMads();

  @Described(value = "Requests sent, retries included", units = "MADs", counter = true)
  long getMadsSent();

  @Described(value = "Requests that got no reply in time", units = "MADs", counter = true)
  long getMadTimeouts();

  @Described(
      value = "Replies dropped as late, duplicate, short or nonsensical",
      units = "MADs",
      counter = true)
  long getMadRepliesDropped();

  @Described(value = "Seconds since the last discovery", units = "seconds")
  @Nullable Long getTopologyAgeSeconds();

  @Described(value = "Seconds since the last poll that could read counters", units = "seconds")
  @Nullable Long getCountersAgeSeconds();

  @Described("The ports that show link, behind which nothing answered")
  List<String> getUnresponsive();

  @Described("Whether the fabric has been discovered and nothing is unresponsive")
  boolean isComplete();

  @Described("Hosts with all their adapters, as a host list")
  @Nullable String getHostsUp();

  @Described("Hosts that have lost some of their adapters, as a host list")
  @Nullable String getHostsPartial();

  @Described("Hosts that have lost all their adapters, as a host list")
  @Nullable String getHostsDown();

  @Described("The checks of a whole fabric whose data this one offers")
  List<String> getChecks();

  @Described("The silences in force")
  List<SilenceInfo> getSilences();

  @Described("The ports that fabricbeans disabled and nobody has enabled yet, one line each")
  List<String> getDisabledPorts();

  @Described("Discovers the topology and reads all counters; returns once the result is visible")
  String sweep();

  @Described("Reads all counters; returns once the result is visible")
  String poll();

  @Described("Reads the target's physical layer now; returns once the result is visible")
  String inspect(@Described(TARGET) String target);

  @Described(
      "As inspect, also for a model and firmware that is no longer read because one "
          + "such device restarted or stopped answering")
  String retryInspection(@Described(TARGET) String target);

  @Described(
      value = "The target's switches, with their firmware, serial numbers and sensors",
      impact = MBeanOperationInfo.INFO)
  List<SwitchInfo> listSwitches(@Described(TARGET) String target);

  @Described(value = "The target's adapters, with their firmware", impact = MBeanOperationInfo.INFO)
  List<AdapterInfo> listAdapters(@Described(TARGET) String target);

  @Described(
      value = "The target's cables, also those whose link is down",
      impact = MBeanOperationInfo.INFO)
  List<CableInfo> listCables(@Described(TARGET) String target);

  @Described(
      value = "The bit error rates and light of the target's ports, as last read",
      impact = MBeanOperationInfo.INFO)
  List<SignalInfo> listSignals(@Described(TARGET) String target);

  @Described(value = "Finds up to 1,000 nodes", impact = MBeanOperationInfo.INFO)
  List<Match> find(
      @Described("Part of a name, description or GUID; or a whole LID or port GUID") String text);

  @Described(value = "The latest events, oldest first", impact = MBeanOperationInfo.INFO)
  List<Event> recentEvents(@Described("How many at most; 10,000 are kept") int count);

  @Described(
      value = "The cost of the cheapest path between two switches; null if there is none",
      impact = MBeanOperationInfo.INFO)
  @Nullable Integer switchCost(
      @Described("A switch's name or GUID") String from,
      @Described("Another switch's name or GUID") String to);

  @Described("Takes the counters of every port back to 0, in the hardware too")
  String resetAllCounters();

  @Described("Takes the target's counters back to 0, in the hardware too")
  String resetCounters(
      @Described(TARGET) String target,
      @Described("Whether to leave the traffic and wait counters alone") boolean errorsOnly);

  @Described("Makes the target's present state the expected one")
  String acceptBaseline(@Described(TARGET) String target);

  @Described(
      value = "Says what acceptBaseline would change, and changes nothing",
      impact = MBeanOperationInfo.INFO)
  String previewAcceptBaseline(@Described(TARGET) String target);

  @Described(
      value = "How the fabric differs from its baseline, one line each, silenced or not",
      impact = MBeanOperationInfo.INFO)
  List<String> baselineDifferences();

  @Described("Keeps findings about the target from raising alerts for a while")
  String silence(
      @Described(TARGET) String target,
      @Described("How long, such as 30m, 2h or 1d12h") String duration,
      @Described("Why, for whoever reads it later") String reason);

  @Described("Ends the target's silences")
  String unsilence(@Described(TARGET) String target);
}
