package io.fabricbeans.snapshot.routing;

import io.fabricbeans.health.audit.Shape;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.RoutingTables;
import io.fabricbeans.model.SwitchTables;
import io.fabricbeans.model.TableQuery;
import io.fabricbeans.model.Text;
import io.fabricbeans.model.planes.PlaneTables;
import io.fabricbeans.snapshot.routing.RouteCensus.Load;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one set of tables amounts to, on the cables that it was read with. All is worked out once,
 * when the first thing is asked for, at a cost of switches times LIDs.
 */
public final class RouteAnalysis {
  private record Worked(
      int plane,
      RouteCensus census,
      List<RouteFault> faults,
      CreditLoops creditLoops,
      MulticastTrees multicast,
      List<List<Load>> overloaded) {}

  private final RoutingTables tables;
  private @Nullable Worked worked;
  private @Nullable Shape shape;
  private List<Imbalance> imbalances = List.of();

  public RouteAnalysis(RoutingTables tables) {
    this.tables = tables;
  }

  public RoutingTables tables() {
    return tables;
  }

  /**
   * The plane that the other results are about, which is the first plane with a fault. 0 if there
   * are no planes.
   */
  public int plane() {
    return worked().plane;
  }

  public RouteCensus census() {
    return worked().census;
  }

  /** Dead ends and loops, in the order of their switches' GUIDs. */
  public List<RouteFault> faults() {
    return worked().faults;
  }

  public List<CreditLoop> creditLoops() {
    return worked().creditLoops.loops();
  }

  public int multicastGroups() {
    return worked().multicast.groups();
  }

  public List<MulticastFault> multicastFaults() {
    return worked().multicast.faults();
  }

  /**
   * The imbalances of the switches that break no route and cannot route adaptively. The shape says
   * which ports are uplinks.
   */
  @SuppressWarnings("ReferenceEquality") // a shape is replaced, never changed
  public synchronized List<Imbalance> imbalances(Supplier<Shape> shapeNow) {
    Shape asBuilt = worked().overloaded.isEmpty() ? shape : shapeNow.get();
    if (asBuilt != null && asBuilt != shape) {
      imbalances =
          worked().overloaded.stream()
              .flatMap(loads -> Imbalance.among(loads, tables.topology(), asBuilt).stream())
              .toList();
      shape = asBuilt;
    }
    return imbalances;
  }

  /** Why the balance of some switches is not judged, or null if that of all is. */
  public @Nullable String unjudgedBalance() {
    long adaptive = tables.switches().values().stream().filter(SwitchTables::adaptive).count();
    return adaptive == 0
        ? null
        : Text.count(adaptive, "switch")
            + " may route adaptively, so balance is not judged. If adaptive routing is off, "
            + (tables.origin() == RoutingTables.Origin.FILE ? "run diagnose with" : "set")
            + " routes.adaptive=false";
  }

  /** What must be read again before the faults are believed, since it may have been in flux. */
  public TableQuery suspects() {
    Set<TableQuery.Entry> entries =
        Stream.concat(census().broken().suspects(), worked().creditLoops.suspects())
            .collect(Collectors.toSet());
    Set<Guid> overloaded =
        worked().overloaded.stream()
            .map(loads -> loads.get(0).port().node())
            .collect(Collectors.toSet());
    return new TableQuery(
        overloaded, entries, worked().multicast.suspects(), Set.of(), Set.of(), Set.of());
  }

  /**
   * The lanes and service levels that would prove or clear a credit loop. Once they are in the
   * tables, there is at most one more round. A negative level says that the ends have no path.
   */
  public TableQuery questions() {
    return worked().creditLoops.questions();
  }

  /** Of the same tables with the answers to {@link #questions}, which change no route. */
  public RouteAnalysis answered(RoutingTables withLanes) {
    Worked known = worked();
    RouteAnalysis next = new RouteAnalysis(withLanes);
    if (known.plane == 0) {
      next.worked =
          new Worked(
              0,
              known.census,
              known.faults,
              known.creditLoops.against(withLanes),
              known.multicast,
              known.overloaded);
    }
    return next;
  }

  private synchronized Worked worked() {
    if (worked == null) {
      SortedMap<Integer, RoutingTables> planes = PlaneTables.of(tables);
      worked =
          planes.isEmpty()
              ? work(0, tables)
              : planes.entrySet().stream()
                  .map(each -> work(each.getKey(), each.getValue()))
                  .min(
                      Comparator.comparingInt(
                          each ->
                              !each.faults.isEmpty()
                                  ? 0
                                  : !each.creditLoops.loops().isEmpty() ? 1 : 2))
                  .orElseThrow();
    }
    return worked;
  }

  private static Worked work(int plane, RoutingTables tables) {
    SwitchGraph graph = new SwitchGraph(tables);
    RouteCensus census = new RouteCensus(graph);
    List<RouteFault> faults = census.broken().faults();
    Set<Guid> faulty = faults.stream().map(RouteFault::node).collect(Collectors.toSet());
    return new Worked(
        plane,
        census,
        faults,
        new CreditLoops(graph, new Cycles(graph.ports(), census::successors), tables),
        new MulticastTrees(graph),
        IntStream.range(0, graph.size())
            .filter(at -> isStatic(graph.tables(at)) && !faulty.contains(graph.guid(at)))
            .mapToObj(at -> census.loads(at).toList())
            .filter(loads -> loads.stream().anyMatch(Imbalance::isOverloaded))
            .toList());
  }

  private static boolean isStatic(@Nullable SwitchTables read) {
    return read != null && !read.adaptive();
  }
}
