package io.fabricbeans.jmx;

import io.fabricbeans.model.TimeSpan;
import io.fabricbeans.queries.Leader;
import io.fabricbeans.queries.LinkRow;
import io.fabricbeans.queries.Shown;
import io.fabricbeans.queries.StatusLine;
import io.fabricbeans.queries.slurm.HostState;
import io.fabricbeans.snapshot.baseline.KnownPart;
import java.util.List;
import javax.management.MBeanOperationInfo;
import org.jspecify.annotations.Nullable;

/** The part of the Fabric bean that the daily commands and a job scheduler call. */
public interface QueryOperations {
  /**
   * More than {@link io.fabricbeans.monitor.live.EventLog#KEPT}, so only old audit records can take
   * a second answer.
   */
  int MOST_EVENTS = 20_000;

  String REASON = "Why, for the audit record";

  @Described(
      "Hosts whose node check is CRITICAL with silences ignored, as a host list; null while that"
          + " cannot be judged")
  @Nullable String getHostsUnhealthy();

  @Described(
      value = "Each host's node check, with silences ignored",
      impact = MBeanOperationInfo.INFO)
  List<HostState> hosts(
      @Described("Whether to leave out those that are not CRITICAL") boolean unhealthyOnly);

  @Described(
      value = "The same as hosts, for the hosts that the target names or is cabled to",
      impact = MBeanOperationInfo.INFO)
  List<HostState> hostsOf(
      @Described(FabricMXBean.TARGET) String target,
      @Described("Whether to leave out those that are not CRITICAL") boolean unhealthyOnly);

  @Described(value = "The lines of Slurm's topology.conf", impact = MBeanOperationInfo.INFO)
  List<String> slurmTopology(
      @Described("Slurm's nodes, as a host list; empty for all hosts") String nodes);

  @Described(
      value = "Every check, the managers, and the findings",
      impact = MBeanOperationInfo.INFO)
  List<StatusLine> status();

  @Described(
      value = "The same as status, or the node check and the findings of one target",
      impact = MBeanOperationInfo.INFO)
  List<StatusLine> statusOf(
      @Described(FabricMXBean.TARGET) String target,
      @Described("Whether the findings of a group follow its line") boolean members);

  @Described(
      value = "All that is known of a host, a switch or a cable",
      impact = MBeanOperationInfo.INFO)
  Shown show(@Described(FabricMXBean.TARGET) String target);

  @Described(value = "The target's cables, worst first", impact = MBeanOperationInfo.INFO)
  List<LinkRow> links(
      @Described(FabricMXBean.TARGET) String target,
      @Described("Whether to list just those that are not Active") boolean down,
      @Described("Whether to list just those below their expected rate") boolean slow);

  @Described(value = "The leading ports", impact = MBeanOperationInfo.INFO)
  List<Leader> top(
      @Described("traffic, wait, errors or ber") String by,
      @Described(TimeSpan.FROM + ". Empty for the last poll") String from,
      @Described(TimeSpan.TO) String to,
      @Described("How many at most") int count);

  @Described(
      value =
          "The kept events that match, oldest first. After "
              + MOST_EVENTS
              + ", ask again for those that follow",
      impact = MBeanOperationInfo.INFO)
  List<FabricMXBean.Event> events(
      @Described(FabricMXBean.TARGET) String target,
      @Described("Types or their starts, such as link or audit, with commas between; empty for all")
          String types,
      @Described(TimeSpan.FROM + ". Empty for all that are kept") String from,
      @Described(TimeSpan.TO) String to,
      @Described("Only those with a higher sequence number; 0 for all") long after);

  @Described(
      value =
          "Splits a target into the part that this fabric has, and the names that it " + "lacks",
      impact = MBeanOperationInfo.INFO)
  KnownPart knownPart(@Described(FabricMXBean.TARGET) String target);

  @Described("Switches one cable off at its switch port, with the guards of a port's disable")
  String disablePort(
      @Described("A port or cable, or a host that has just one") String target,
      @Described(REASON) String reason);

  @Described("Switches one cable's switch port on again")
  String enablePort(
      @Described("A port or cable, or a host that has just one") String target,
      @Described(REASON) String reason);

  @Described(
      "Clears the errors at both ends of the target's cables, forgives their drops and ends their"
          + " silence; refuses while one is down or slow")
  String repaired(@Described(FabricMXBean.TARGET) String target);

  @Described(
      value = "Says what repaired would change, and changes nothing",
      impact = MBeanOperationInfo.INFO)
  String previewRepaired(@Described(FabricMXBean.TARGET) String target);
}
