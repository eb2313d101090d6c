package io.fabricbeans.outputs.nagios.passive;

import io.fabricbeans.health.Limits;
import io.fabricbeans.health.Situation;
import io.fabricbeans.health.checks.FabricCheck;
import io.fabricbeans.health.checks.LocalCheck;
import io.fabricbeans.health.checks.NodeCheck;
import io.fabricbeans.health.checks.Verdicts;
import io.fabricbeans.health.findings.Verdict;
import io.fabricbeans.model.ComponentHealth;
import io.fabricbeans.model.Guid;
import io.fabricbeans.monitor.FabricMonitor;
import io.fabricbeans.monitor.Fabrics;
import io.fabricbeans.outputs.nagios.Service;
import io.fabricbeans.outputs.nagios.ServicePlan;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.snapshot.Sweeps;
import io.fabricbeans.snapshot.baseline.Selection;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Gives each service its verdict, as the active check would. */
final class ServiceVerdicts {
  private static final Duration LONGEST_START = Duration.ofMinutes(2);

  private final Fabrics fabrics;
  private final ServicePlan plan;

  ServiceVerdicts(Fabrics fabrics, ServicePlan plan) {
    this.fabrics = fabrics;
    this.plan = plan;
  }

  /** The checks of whole fabrics, and of this host's ports. */
  Map<Service, Verdict> checks() {
    Map<Service, Verdict> verdicts = new LinkedHashMap<>();
    LocalCheck.Demands local = plan.local();
    if (local != null && !starting()) {
      verdicts.put(plan.ofLocalPorts(), fabrics.local().judge(local, Limits.NONE));
    }
    for (FabricMonitor fabric : fabrics.all()) {
      Verdicts judged = fabric.verdicts();
      if (!starting(judged.situation())) {
        for (FabricCheck check : FabricCheck.sentByDefault()) {
          verdicts.put(plan.of(fabric.name(), check), fabric.labelled(judged.of(check)));
        }
        for (FabricCheck check : plan.extraChecks()) {
          if (!awaited(judged.situation(), check)) {
            verdicts.put(plan.of(fabric.name(), check), fabric.labelled(judged.of(check)));
          }
        }
      }
    }
    return verdicts;
  }

  /** The {@code monitor} check over the components that {@code shown} lets through. */
  Map<Service, Verdict> monitor(Predicate<ComponentHealth> shown) {
    // Asked first: a discovery that ends in between must not let an earlier verdict out.
    return starting()
        ? Map.of()
        : Map.of(plan.monitor(), fabrics.health().judge(fabrics.all(), Limits.NONE, shown, false));
  }

  /** The {@code node} check of each host, over all the fabrics that it is on. */
  Map<Service, Verdict> hosts() {
    if (starting()) {
      return Map.of();
    }
    List<View> views = fabrics.all().stream().map(View::of).toList();
    Map<Service, Verdict> verdicts = new LinkedHashMap<>();
    for (Service service : plan.ofHosts(views.stream().flatMap(View::hosts))) {
      Map<String, Verdict> byFabric = new LinkedHashMap<>();
      for (View view : views) {
        List<Guid> adapters = view.snapshot().names().adaptersOf(service.host());
        if (!adapters.isEmpty()) {
          Verdict verdict =
              view.verdicts().node(service.host(), Selection.ofNodes(adapters), Limits.NONE);
          byFabric.put(view.fabric().name(), view.fabric().labelled(verdict));
        }
      }
      verdicts.put(service, Verdict.combine(NodeCheck.NAME, byFabric));
    }
    return verdicts;
  }

  private boolean starting() {
    List<FabricMonitor> all = fabrics.all();
    return (fabrics.starting() && all.isEmpty())
        || all.stream().map(FabricMonitor::situation).anyMatch(ServiceVerdicts::starting);
  }

  /** A restart must not turn every service UNKNOWN for as long as a discovery takes. */
  private static boolean starting(Situation situation) {
    Sweeps sweeps = situation.snapshot().sweeps();
    return sweeps.polledAt() == null && sweeps.failure() == null && justStarted(situation);
  }

  /** Nor an optional check's, until the first of its data has come. */
  private static boolean awaited(Situation situation, FabricCheck check) {
    return justStarted(situation)
        && situation.snapshot().physical().inFirstPass()
        && !FabricCheck.offeredIn(situation).contains(check);
  }

  private static boolean justStarted(Situation situation) {
    return situation
        .snapshot()
        .sweeps()
        .watchedSince()
        .plus(LONGEST_START)
        .isAfter(situation.now());
  }

  /** A fabric at one moment. */
  private record View(FabricMonitor fabric, Snapshot snapshot, Verdicts verdicts) {
    static View of(FabricMonitor fabric) {
      Verdicts verdicts = fabric.verdicts();
      return new View(fabric, verdicts.situation().snapshot(), verdicts);
    }

    Stream<String> hosts() {
      return snapshot.names().hosts().keySet().stream();
    }
  }
}
