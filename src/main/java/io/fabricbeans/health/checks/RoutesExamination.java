package io.fabricbeans.health.checks;

import io.fabricbeans.health.Limits;
import io.fabricbeans.health.Situation;
import io.fabricbeans.health.findings.Coverage;
import io.fabricbeans.health.findings.Finding;
import io.fabricbeans.health.findings.Kind;
import io.fabricbeans.health.findings.Metric;
import io.fabricbeans.health.findings.Summary;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.RoutingTables;
import io.fabricbeans.model.Text;
import io.fabricbeans.snapshot.RoutingState;
import io.fabricbeans.snapshot.routing.RouteAnalysis;
import io.fabricbeans.snapshot.routing.RouteCensus;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The {@code routes} check: whether the forwarding tables let every adapter reach every other. */
final class RoutesExamination implements Examination {
  @Override
  public boolean offered(Situation situation) {
    RouteAnalysis analysis = routing(situation).analysis();
    return analysis != null
        && !analysis.tables().switches().isEmpty()
        && analysis.census().all() > 0;
  }

  @Override
  public @Nullable String doubt(Situation situation) {
    RoutingState routing = routing(situation);
    RouteAnalysis analysis = routing.analysis();
    if (analysis == null) {
      return routing.notOffered();
    }
    RoutingTables tables = analysis.tables();
    if (tables.switches().isEmpty()) {
      return tables.origin() == RoutingTables.Origin.FILE
          ? RoutingState.NOT_IN_FILE.notOffered()
          : "no switch has returned its forwarding table";
    }
    RouteCensus census = analysis.census();
    if (census.unjudged() == census.all()) {
      return census.all() == 0
          ? "no two adapters have LIDs and Active cables between them"
          : "no route could be followed, since too few tables were read";
    }
    String unfolded = PlaneFindings.unfolded(situation);
    return unfolded != null ? unfolded : staleness(situation, tables);
  }

  /** Why the tables are too old to judge by, or null if they are not. */
  static @Nullable String staleness(Situation situation, RoutingTables tables) {

    Duration age = Duration.between(tables.readAt(), situation.now());
    Duration interval = routing(situation).interval();
    return interval != null
            && age.compareTo(interval.multipliedBy(Situation.POLLS_UNTIL_STALE)) > 0
            && situation.stale(tables.readAt())
        ? "the tables are stale: the last pass ended " + age.toSeconds() + " s ago"
        : null;
  }

  /** What was wrong with a table stands until that table has been read. */
  @Override
  public boolean awaits(Situation situation, Finding earlier) {
    RoutingTables tables = routing(situation).tables();
    return tables == null
        || earlier
            .ports()
            .map(PortId::node)
            .anyMatch(
                node ->
                    tables.topology().node(node) != null && !tables.switches().containsKey(node));
  }

  @Override
  public List<Finding> findings(Situation situation, Limits given) {
    RouteAnalysis analysis = routing(situation).analysis();
    return analysis == null ? List.of() : new RouteFindings(situation, analysis).all();
  }

  @Override
  public Coverage coverage(Situation situation) {
    RoutingTables tables = routing(situation).tables();
    Map<Guid, Node> present = situation.snapshot().topology().nodes();
    return new Coverage(
        tables == null
            ? 0
            : (int) tables.switches().keySet().stream().filter(present::containsKey).count(),
        situation.inventory().census().switches(),
        "switch");
  }

  @Override
  public @Nullable String ownGap(Situation situation) {
    RouteAnalysis analysis = routing(situation).analysis();
    if (analysis == null) {
      return "the first pass over the forwarding tables has not finished";
    }
    if (routing(situation).outdatedSince() != null) {
      return "the fabric has changed since the tables were read";
    }
    long unjudged = analysis.census().unjudged();
    return unjudged == 0 ? null : Text.count(unjudged, "route") + " could not be followed";
  }

  @Override
  public Summary summary(
      Situation situation, List<Finding> findings, Limits given, boolean allClear) {
    RouteAnalysis analysis = routing(situation).analysis();
    if (analysis == null) {
      return Summary.of("").alsoCounting(findings, kind -> false);
    }
    RouteCensus census = analysis.census();
    List<Metric> metrics =
        new ArrayList<>(
            List.of(Metric.size("routes", census.all()), Metric.count("lost", census.lost())));
    for (Kind kind : Kind.ofCheck(Kind.UNREACHABLE.check())) {
      metrics.add(Metric.count(kind.label().replace('-', '_'), Examination.count(findings, kind)));
    }
    String arrive =
        Text.count(census.arrived(), "route") + (census.arrived() == 1 ? " arrives" : " arrive");
    String found = Summary.of(allClear ? arrive : "").alsoCounting(findings, kind -> false).text();
    String caveat =
        analysis.unjudgedBalance() == null
            ? ""
            : (found.isEmpty() ? "" : ", ") + "balance not judged";
    return new Summary(found + caveat, metrics, notes(analysis));
  }

  /** What the verdict does not cover. */
  private static List<String> notes(RouteAnalysis analysis) {
    List<String> notes = new ArrayList<>();
    RoutingTables tables = analysis.tables();
    if (tables.origin() == RoutingTables.Origin.MANAGER) {
      notes.add("These are the subnet manager's copies of the tables, not what the switches hold");
    }
    if (analysis.plane() != 0) {
      notes.add(
          "Each plane is judged by itself, and the figures are those of plane " + analysis.plane());
    }
    Optional.ofNullable(analysis.unjudgedBalance()).ifPresent(notes::add);
    long unread =
        tables.switches().values().stream().filter(each -> each.multicast() == null).count();
    if (unread > 0) {
      notes.add("The multicast tables of " + Text.count(unread, "switch") + " were not read");
    }
    return notes;
  }

  private static RoutingState routing(Situation situation) {
    return situation.snapshot().routing();
  }
}
