package io.fabricbeans.jmx;

import io.fabricbeans.access.Caller;
import io.fabricbeans.formats.HostList;
import io.fabricbeans.health.Situation;
import io.fabricbeans.health.checks.Verdicts;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import io.fabricbeans.model.TimeSpan;
import io.fabricbeans.monitor.live.EventLog;
import io.fabricbeans.queries.EventFilter;
import io.fabricbeans.queries.Leader;
import io.fabricbeans.queries.LinkRow;
import io.fabricbeans.queries.Shown;
import io.fabricbeans.queries.StatusLine;
import io.fabricbeans.queries.StatusQuery;
import io.fabricbeans.queries.slurm.HostState;
import io.fabricbeans.queries.slurm.NodeList;
import io.fabricbeans.queries.slurm.SlurmTopology;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.baseline.KnownPart;
import io.fabricbeans.snapshot.baseline.Selection;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Answers {@link QueryOperations}. */
interface QueryCalls extends QueryOperations, FabricCalls {
  @Override
  default @Nullable String getHostsUnhealthy() {
    Verdicts verdicts = fabric().verdicts();
    return verdicts.situation().doubt() != null
        ? null
        : NodeList.of(HostState.of(verdicts, true).stream().map(HostState::host).toList());
  }

  @Override
  default List<HostState> hosts(boolean unhealthyOnly) {
    return hostsOf("all", unhealthyOnly);
  }

  @Override
  default List<HostState> hostsOf(String target, boolean unhealthyOnly) {
    Verdicts verdicts = fabric().verdicts();
    return HostState.of(
            verdicts, Shown.select(verdicts.situation().snapshot(), target), unhealthyOnly)
        .stream()
        .map(state -> state.alsoOn(fabric().absentFabricsOf(state.host())))
        .toList();
  }

  @Override
  default List<String> slurmTopology(String nodes) {
    return SlurmTopology.of(
        visible().inventory(), nodes.isBlank() ? List.of() : HostList.expand(nodes));
  }

  @Override
  default List<StatusLine> status() {
    return statusOf("all", true);
  }

  @Override
  default List<StatusLine> statusOf(String target, boolean members) {
    return StatusQuery.of(
        fabric().verdicts(),
        fabric().identity().simulated(),
        fabric().savedTests(),
        target,
        members);
  }

  @Override
  default Shown show(String target) {
    return Shown.of(fabric().verdicts(), fabric().events().recent(EventLog.KEPT), target);
  }

  @Override
  default List<LinkRow> links(String target, boolean down, boolean slow) {
    return LinkRow.of(fabric().situation(), fabric().clock().offset(), target, down, slow);
  }

  @Override
  default List<Leader> top(String by, String from, String to, int count) {
    Situation situation = fabric().situation();
    return from.isBlank() && to.isBlank()
        ? Leader.now(situation, Leader.By.parse(by), count)
        : Leader.over(
            situation, fabric().history(), Leader.By.parse(by), fabric().span(from, to), count);
  }

  @Override
  default List<FabricMXBean.Event> events(
      String target, String types, String from, String to, long after) {
    if (fabric().file() != null && fabric().events().recent(1).isEmpty()) {
      throw new IllegalStateException("the file holds no events");
    }
    TimeSpan span = EventFilter.span(from, to, fabric().clock().wall(), ZoneId.systemDefault());
    return fabric()
        .events()
        .kept(after, span.from())
        .filter(EventFilter.of(visible(), target, types, span))
        .limit(MOST_EVENTS)
        .map(FabricMXBean.Event::of)
        .toList();
  }

  @Override
  default KnownPart knownPart(String target) {
    return Shown.knownPart(visible(), target);
  }

  @Override
  default String disablePort(String target, String reason) {
    return fabric().portSwitch().because(reason).disable(onePort(target), Caller.current());
  }

  @Override
  default String enablePort(String target, String reason) {
    return fabric().portSwitch().because(reason).enable(onePort(target), Caller.current());
  }

  @Override
  default String repaired(String target) {
    return fabric().repairs().close(target, false, Caller.current());
  }

  @Override
  default String previewRepaired(String target) {
    return fabric().repairs().close(target, true, Caller.current());
  }

  private PortId onePort(String target) {
    Selection selection = Shown.select(visible(), target);
    Inventory inventory = visible().inventory();
    List<Link> cables = selection.all() ? List.of() : inventory.cablesOf(selection).toList();
    if (selection.nodes().isEmpty() && selection.ports().size() == 1) {
      return selection.ports().iterator().next();
    }
    if (cables.size() != 1) {
      throw new IllegalArgumentException(
          "name one port or cable, as in NODE:PORT"
              + (cables.isEmpty()
                  ? ""
                  : "; this has " + Text.some(cables, inventory.names()::show)));
    }
    return cables
        .get(0)
        .ends()
        .min(Comparator.comparing(end -> !inventory.isSwitch(end.node())))
        .orElseThrow();
  }
}
