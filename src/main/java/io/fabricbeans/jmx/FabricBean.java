package io.fabricbeans.jmx;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.access.Caller;
import io.fabricbeans.formats.HostList;
import io.fabricbeans.health.checks.FabricCheck;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Lid;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.NodeKind;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import io.fabricbeans.monitor.FabricMonitor;
import io.fabricbeans.outputs.nagios.PluginText;
import io.fabricbeans.runtime.SteadyClock;
import io.fabricbeans.snapshot.FileOrigin;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.snapshot.Sweeps;
import io.fabricbeans.snapshot.baseline.Census;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.baseline.Selection;
import io.fabricbeans.snapshot.baseline.Spelling;
import io.fabricbeans.snapshot.baseline.Targets;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One fabric.
 *
 * @param visible the latest snapshot whose nodes and ports all have their beans
 */
record FabricBean(FabricMonitor fabric, Snapshot visible)
    implements FabricMXBean, AuditCalls, PathCalls, PhysicalCalls, QueryCalls, HistoryCalls {
  private static final int MOST_MATCHES = 1000;

  @Override
  public String getTechnology() {
    return fabric.identity().technology().label();
  }

  @Override
  public boolean isSimulated() {
    return fabric.identity().simulated();
  }

  @Override
  public @Nullable String getFile() {
    FileOrigin file = fabric.file();
    return file == null ? null : file.name();
  }

  @Override
  public @Nullable String getFileDate() {
    FileOrigin file = fabric.file();
    return file == null ? null : file.date().toString();
  }

  @Override
  public @Nullable String getAttachment() {
    return fabric.attachment();
  }

  @Override
  public @Nullable String getDiscovery() {
    return fabric.discovery();
  }

  @Override
  public List<String> getLimits() {
    return fabric.limits();
  }

  @Override
  public @Nullable String getProblem() {
    return fabric.situation().with(visible).doubt();
  }

  @Override
  public int getSwitchCount() {
    return census().switches();
  }

  @Override
  public int getHcaCount() {
    return census().adapters();
  }

  @Override
  public int getRouterCount() {
    return census().routers();
  }

  @Override
  public int getLinkCount() {
    return census().links();
  }

  @Override
  public long getSweepCount() {
    return sweeps().count();
  }

  @Override
  public @Nullable Long getLastDiscoveryDurationMillis() {
    return millis(sweeps().discoveryTook());
  }

  @Override
  public @Nullable Long getLastPollDurationMillis() {
    return millis(sweeps().pollTook());
  }

  @Override
  public long getLastSweepMads() {
    return sweeps().lastMads();
  }

  @Override
  public long getMadsSent() {
    return fabric.madStatistics().sent();
  }

  @Override
  public long getMadTimeouts() {
    return fabric.madStatistics().timeouts();
  }

  @Override
  public long getMadRepliesDropped() {
    return fabric.madStatistics().dropped();
  }

  @Override
  public @Nullable Long getTopologyAgeSeconds() {
    return age(sweeps().discoveredAt());
  }

  @Override
  public @Nullable Long getCountersAgeSeconds() {
    return age(sweeps().countersAt());
  }

  @Override
  public List<String> getUnresponsive() {
    Snapshot snapshot = visible;
    return snapshot.topology().unresponsive().stream()
        .sorted()
        .map(port -> "behind " + snapshot.names().inFull().show(port) + " (" + port + ")")
        .toList();
  }

  @Override
  public boolean isComplete() {
    return sweeps().discoveredAt() != null && visible.topology().unresponsive().isEmpty();
  }

  @Override
  public @Nullable String getHostsUp() {
    return hosts(Census::hostsUp);
  }

  @Override
  public @Nullable String getHostsPartial() {
    return hosts(Census::hostsPartial);
  }

  @Override
  public @Nullable String getHostsDown() {
    return hosts(Census::hostsDown);
  }

  @Override
  public List<String> getChecks() {
    return FabricCheck.offeredIn(fabric.situation()).stream().map(FabricCheck::label).toList();
  }

  @Override
  public List<SilenceInfo> getSilences() {
    return visible.interventions().silencesAt(fabric.now()).stream()
        .map(each -> SilenceInfo.of(each.shifted(fabric.clock().offset())))
        .toList();
  }

  @Override
  public List<String> getDisabledPorts() {
    return disabledPorts(visible, fabric.clock());
  }

  static String withCable(Snapshot snapshot, PortId port) {
    Spelling full = snapshot.names().inFull();
    Link link = snapshot.inventory().linkAt(port);
    return full.show(port) + " (" + (link == null ? full.show(port) : full.show(link)) + ")";
  }

  static List<String> disabledPorts(Snapshot snapshot, SteadyClock clock) {
    return snapshot.interventions().disabled().stream()
        .map(
            each ->
                withCable(snapshot, each.port())
                    + ", by "
                    + Text.oneLine(each.who())
                    + " at "
                    + clock.label(each.at()))
        .toList();
  }

  @Override
  public String sweep() {
    Snapshot snapshot = fabric.sweep();
    return summary("Discovered", snapshot, snapshot.sweeps().discoveryTook());
  }

  @Override
  public String poll() {
    long start = System.nanoTime();
    return summary("Polled", fabric.poll(), Duration.ofNanos(System.nanoTime() - start));
  }

  @Override
  public List<Match> find(String text) {
    Inventory inventory = visible.inventory();
    return visible.targets().search(text).stream()
        .map(PortId::node)
        .distinct()
        .limit(MOST_MATCHES)
        .map(guid -> match(inventory, guid))
        .toList();
  }

  @Override
  public List<Event> recentEvents(int count) {
    return fabric.events().recent(count).stream().map(Event::of).toList();
  }

  @Override
  public @Nullable Integer switchCost(String from, String to) {
    Targets targets = visible.targets();
    Guid destination = targets.oneSwitch(to);
    return fabric.costs().from(targets.oneSwitch(from)).get(destination);
  }

  @Override
  public String resetAllCounters() {
    return fabric.resets().reset(Selection.ALL, false, Caller.current());
  }

  @Override
  public String resetCounters(String target, boolean errorsOnly) {
    return fabric.resets().reset(visible.targets().resolve(target), errorsOnly, Caller.current());
  }

  @Override
  public String acceptBaseline(String target) {
    return fabric.baseline().accept(target, Caller.current());
  }

  @Override
  public String previewAcceptBaseline(String target) {
    return fabric.baseline().preview(target);
  }

  @Override
  public List<String> baselineDifferences() {
    return FabricCheck.baselineDifferences(fabric.situation()).stream()
        .map(
            group -> PluginText.line(group.shifted(fabric.clock().offset()), fabric.clock().wall()))
        .toList();
  }

  @Override
  public String silence(String target, String duration, String reason) {
    return fabric.silences().silence(target, duration, reason, Caller.current());
  }

  @Override
  public String unsilence(String target) {
    return fabric.silences().unsilence(target, Caller.current());
  }

  private Match match(Inventory inventory, Guid guid) {
    NodeKind kind = requireNonNull(inventory.baseline().nodes().get(guid)).hardware().kind();
    Node node = inventory.topology().node(guid);
    Lid lid = node == null ? null : node.address().lid();
    return new Match(
        inventory.names().name(guid),
        kind.label(),
        guid.toString(),
        lid == null ? null : lid.value(),
        node != null,
        BeanNames.node(fabric.name(), kind, guid).toString());
  }

  private static String summary(String verb, Snapshot snapshot, @Nullable Duration took) {
    Census census = snapshot.inventory().census();
    int unresponsive = snapshot.topology().unresponsive().size();
    int unread = snapshot.sweeps().unread().size();
    return verb
        + " "
        + Text.count(census.switches(), "switch")
        + ", "
        + Text.count(census.adapters(), "adapter")
        + (census.routers() == 0 ? "" : ", " + Text.count(census.routers(), "router"))
        + " and "
        + Text.count(census.links(), "link")
        + " in "
        + millis(took)
        + " ms, with "
        + Text.count(snapshot.sweeps().lastMads(), "MAD")
        + "."
        + (unresponsive == 0 ? "" : " No answer behind " + Text.count(unresponsive, "port") + ".")
        + (unread == 0 ? "" : " No counters from " + Text.count(unread, "port") + ".")
        + (snapshot.managers().hasMaster() ? "" : " There is no master subnet manager.");
  }

  private @Nullable String hosts(Function<Census, List<String>> which) {
    return sweeps().discoveredAt() == null ? null : HostList.compress(which.apply(census()));
  }

  private Census census() {
    return visible.inventory().census();
  }

  private Sweeps sweeps() {
    return visible.sweeps();
  }

  private @Nullable Long age(@Nullable Instant then) {
    return then == null ? null : Math.max(0, Duration.between(then, fabric.now()).toSeconds());
  }

  private static @Nullable Long millis(@Nullable Duration duration) {
    return duration == null ? null : duration.toMillis();
  }
}
