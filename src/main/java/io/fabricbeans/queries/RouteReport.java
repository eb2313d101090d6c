package io.fabricbeans.queries;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.health.Situation;
import io.fabricbeans.health.audit.Shape;
import io.fabricbeans.health.checks.FabricCheck;
import io.fabricbeans.health.checks.Verdicts;
import io.fabricbeans.health.findings.Verdict;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Port;
import io.fabricbeans.queries.past.Gaps;
import io.fabricbeans.snapshot.routing.RouteAnalysis;
import io.fabricbeans.snapshot.routing.RouteCensus;
import io.fabricbeans.snapshot.routing.RouteCensus.Load;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The verdict of the check {@code routes}, and what the routes are like. A route leads from an
 * adapter's port to another one's LID.
 *
 * @param readAt when the tables were read, in ISO 8601, UTC
 * @param lost the routes that end nowhere or circle
 * @param unjudged those that meet a table that was not read
 * @param detours those that arrive by a longer way than the cables allow
 * @param notes what the verdict does not cover
 */
public record RouteReport(
    String status,
    String text,
    String readAt,
    long arrived,
    long lost,
    long unjudged,
    long detours,
    int multicastGroups,
    List<String> notes,
    List<StatusLine> findings,
    List<PathLength> lengths,
    List<TierRoutes> tiers) {

  /** How many routes cross so many cables. */
  public record PathLength(int hops, long routes) {}

  /**
   * What a port between switches carries.
   *
   * @param tier null, as is the direction, where the fabric is no tree
   * @param direction up, down or across
   * @param destinations the LIDs to which some route leaves by it
   */
  public record PortRoutes(
      String node,
      String guid,
      int port,
      @Nullable String tier,
      @Nullable String direction,
      long routes,
      int destinations) {}

  /**
   * The same for all ports of one tier and direction.
   *
   * @param unused the ports that no route takes
   */
  public record TierRoutes(
      @Nullable String tier,
      @Nullable String direction,
      int ports,
      int unused,
      long leastRoutes,
      long meanRoutes,
      long mostRoutes,
      int leastDestinations,
      int mostDestinations) {}

  /** Where a port leads from and to. The tier is negative where the fabric is no tree. */
  private record Place(int tier, int rise) {
    @Nullable String tierName() {
      return tier < 0 ? null : Shape.tierName(tier);
    }

    @Nullable String direction() {
      return tier < 0 ? null : rise > 0 ? "up" : rise < 0 ? "down" : "across";
    }
  }

  /** Of a fabric whose tables have been read. */
  public static RouteReport of(Verdicts verdicts, boolean simulated) {
    Situation situation = verdicts.situation();
    RouteAnalysis analysis = analysis(verdicts);
    RouteCensus census = analysis.census();
    Verdict verdict = verdicts.of(FabricCheck.ROUTES);
    Map<Place, List<Load>> byPlace =
        new TreeMap<>(Comparator.comparingInt(Place::tier).thenComparingInt(place -> -place.rise));
    census
        .loads()
        .forEach(
            load ->
                byPlace
                    .computeIfAbsent(place(situation, analysis, load), unused -> new ArrayList<>())
                    .add(load));
    return new RouteReport(
        verdict.status().name(),
        (simulated ? verdict.simulated() : verdict).headline(),
        Gaps.iso(analysis.tables().readAt().plus(verdicts.clockOffset())),
        census.arrived(),
        census.lost(),
        census.unjudged(),
        census.detours(),
        analysis.multicastGroups(),
        verdict.summary().notes(),
        verdict.groups().stream().map(group -> StatusLine.of(group, situation.names())).toList(),
        census.byHops().entrySet().stream()
            .map(each -> new PathLength(each.getKey(), each.getValue()))
            .toList(),
        byPlace.entrySet().stream().map(each -> sum(each.getKey(), each.getValue())).toList());
  }

  /** Every Active port between switches, the busiest first. */
  public static List<PortRoutes> byPort(Verdicts verdicts) {
    RouteAnalysis analysis = analysis(verdicts);
    return analysis
        .census()
        .loads()
        .sorted(Comparator.comparingLong(Load::routes).reversed())
        .map(
            load -> {
              Place place = place(verdicts.situation(), analysis, load);
              Guid node = load.port().node();
              return new PortRoutes(
                  verdicts.situation().names().show(node),
                  node.toString(),
                  load.port().number(),
                  place.tierName(),
                  place.direction(),
                  load.routes(),
                  load.destinations());
            })
        .toList();
  }

  private static RouteAnalysis analysis(Verdicts verdicts) {
    RouteAnalysis analysis = verdicts.situation().snapshot().routing().analysis();
    Verdict verdict = verdicts.of(FabricCheck.ROUTES);
    if (analysis == null || verdict.coverage().read() == 0) {
      throw new IllegalStateException("the routes cannot be judged: " + verdict.headline());
    }
    return analysis;
  }

  private static Place place(Situation situation, RouteAnalysis analysis, Load load) {
    Shape shape = situation.inventory().asBuilt().shape();
    Port port = requireNonNull(analysis.tables().topology().port(load.port()));
    Integer here = shape.tierOf(port.id().node());
    Integer there = shape.tierOf(requireNonNull(port.peer()).node());
    return here == null || there == null
        ? new Place(-1, 0)
        : new Place(here, Integer.signum(there - here));
  }

  private static TierRoutes sum(Place place, List<Load> loads) {
    LongSummaryStatistics routes = loads.stream().mapToLong(Load::routes).summaryStatistics();
    IntSummaryStatistics destinations =
        loads.stream().mapToInt(Load::destinations).summaryStatistics();
    return new TierRoutes(
        place.tierName(),
        place.direction(),
        loads.size(),
        (int) loads.stream().filter(load -> load.routes() == 0).count(),
        routes.getMin(),
        Math.round(routes.getAverage()),
        routes.getMax(),
        destinations.getMin(),
        destinations.getMax());
  }
}
