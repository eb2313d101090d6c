package io.fabricbeans.infiniband;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.Counter;
import io.fabricbeans.model.CounterSample;
import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.FabricSource;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.LaneMap;
import io.fabricbeans.model.Lid;
import io.fabricbeans.model.MadStatistics;
import io.fabricbeans.model.ModelAndFirmware;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.Notice;
import io.fabricbeans.model.NoticeSource;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Readings;
import io.fabricbeans.model.RefusedException;
import io.fabricbeans.model.RequestRecord;
import io.fabricbeans.model.ResetOutcome;
import io.fabricbeans.model.Survey;
import io.fabricbeans.model.SwitchTables;
import io.fabricbeans.model.TableQuery;
import io.fabricbeans.model.TableReadings;
import io.fabricbeans.model.Turn;
import io.fabricbeans.model.planes.FoldedReadings;
import io.fabricbeans.model.planes.PlaneCounters;
import io.fabricbeans.model.planes.PlaneFold;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Shows a subnet as people see it. The source below walks chips and planes as the nodes and links
 * that they report themselves to be. Without planes, everything passes through unchanged.
 */
final class PlaneSource implements FabricSource {
  private final FabricSource below;
  private final PlaneCounters counters = new PlaneCounters();

  /** The chips that each switch has ever had, since one that is gone must be looked for. */
  private final Map<Guid, Set<Guid>> chipsOf = new ConcurrentHashMap<>();

  private volatile PlaneFold fold = PlaneFold.EMPTY;

  PlaneSource(FabricSource below) {
    this.below = below;
  }

  @Override
  public Survey discover(IntConsumer progress) throws FabricException {
    return folded(below.discover(progress));
  }

  @Override
  public Survey poll(Set<Guid> watched, Set<PortId> vacant) throws FabricException {
    PlaneFold now = fold;
    if (now.chips().isEmpty()) {
      return folded(below.poll(withChips(watched), vacant));
    }
    // A plane that is down may come back without a trap, whatever is known of its cable.
    Set<PortId> down =
        Stream.concat(
                vacant.stream(),
                now.topology().ports().filter(port -> port.link().planes() != null).map(Port::id))
            .flatMap(id -> now.parts(id).stream())
            .filter(port -> !port.link().up())
            .map(Port::id)
            .collect(Collectors.toSet());
    return folded(below.poll(withChips(watched), down));
  }

  @Override
  public Survey refresh(Set<Guid> nodes) throws FabricException {
    return folded(below.refresh(withChips(nodes)));
  }

  @Override
  public void giveWayTo(Refreshes refreshes) {
    below.giveWayTo(
        new Refreshes() {
          @Override
          public boolean waiting() {
            return refreshes.waiting();
          }

          @Override
          public Set<Guid> take() {
            return withChips(refreshes.take());
          }

          @Override
          public void done(Survey survey) throws FabricException {
            refreshes.done(folded(survey));
          }
        });
  }

  private Survey folded(Survey raw) {
    PlaneFold now = fold.next(raw.topology());
    if (!now.equals(fold) && !now.chips().isEmpty()) {
      for (Guid guid : now.topology().nodes().keySet()) {
        now.chips()
            .of(guid)
            .values()
            .forEach(
                chip ->
                    chipsOf
                        .computeIfAbsent(guid, unused -> ConcurrentHashMap.newKeySet())
                        .add(chip.guid()));
      }
    }
    fold = now;
    return new FoldedReadings(now).of(raw, counters);
  }

  private Set<Guid> withChips(Set<Guid> nodes) {
    return chipsOf.isEmpty()
        ? nodes
        : nodes.stream()
            .flatMap(guid -> chipsOf.getOrDefault(guid, Set.of(guid)).stream())
            .collect(Collectors.toSet());
  }

  /** What is asked in place of a port or a node. An adapter answers for all its planes at once. */
  private static List<PortId> parts(PlaneFold now, PortId whole) {
    Collection<Node> chips = now.chips().of(whole.node()).values();
    if (whole.isNode() && !chips.isEmpty()) {
      return chips.stream().map(chip -> PortId.ofNode(chip.guid())).toList();
    }
    List<Port> parts = now.parts(whole);
    if (parts.isEmpty()) {
      return chips.isEmpty() ? List.of(whole) : List.of();
    }
    return chips.isEmpty()
        ? List.of(
            parts.stream().filter(port -> port.link().up()).findFirst().orElse(parts.get(0)).id())
        : parts.stream().map(Port::id).toList();
  }

  private static Set<PortId> parts(PlaneFold now, Set<PortId> wholes) {
    return wholes.stream().flatMap(id -> parts(now, id).stream()).collect(Collectors.toSet());
  }

  @Override
  public Map<PortId, ResetOutcome> reset(Map<PortId, Set<Counter>> wanted) throws FabricException {
    PlaneFold now = fold;
    if (now.chips().isEmpty()) {
      return below.reset(wanted);
    }
    Map<PortId, Set<Counter>> ofParts = new HashMap<>();
    wanted.forEach((id, which) -> parts(now, id).forEach(part -> ofParts.put(part, which)));
    Map<PortId, ResetOutcome> done = below.reset(ofParts);
    Map<PortId, ResetOutcome> outcomes = new HashMap<>();
    wanted.keySet().forEach(id -> outcomes.put(id, outcome(now, id, done)));
    return outcomes;
  }

  private ResetOutcome outcome(PlaneFold now, PortId whole, Map<PortId, ResetOutcome> done) {
    Map<PortId, CounterSample> before = new HashMap<>();
    Map<PortId, CounterSample> after = new HashMap<>();
    ResetOutcome failure = new ResetOutcome.Failed("the port cannot be reached");
    for (PortId part : parts(now, whole)) {
      ResetOutcome each = done.get(part);
      if (each instanceof ResetOutcome.Cleared cleared) {
        before.put(part, cleared.before());
        after.put(part, cleared.after());
      } else if (each != null) {
        failure = each;
      }
    }
    CounterSample last = counters.sample(now, whole, before);
    if (last == null) {
      return failure;
    }
    counters.forget(whole);
    return new ResetOutcome.Cleared(last, requireNonNull(counters.sample(now, whole, after)));
  }

  /** Every plane is tried, so that one refusal does not leave the others as they were. */
  @Override
  public void setEnabled(PortId switchPort, boolean enabled)
      throws RefusedException, FabricException {
    List<PortId> planes = parts(fold, switchPort);
    RefusedException refusal =
        planes.isEmpty() ? new RefusedException(switchPort + " is not a port for a cable") : null;
    for (PortId plane : planes) {
      try {
        below.setEnabled(plane, enabled);
      } catch (RefusedException refused) {
        refusal = refused;
      }
    }
    if (refusal != null) {
      throw refusal;
    }
  }

  @Override
  public NoticeSource subscribe(Consumer<Notice> sink) {
    return below.subscribe(notice -> sink.accept(folded(notice)));
  }

  /** Makes a trap from a chip name the whole switch. */
  private Notice folded(Notice notice) {
    PlaneFold now = fold;
    Lid lid = notice.lid();
    Integer number = notice.port();
    Guid portGuid = notice.portGuid();
    PortId home = lid != null ? now.home(lid) : portGuid != null ? now.home(portGuid) : null;
    Node whole = home == null ? null : now.topology().node(now.chips().whole(home.node()));
    if (home == null || whole == null) {
      return notice;
    }
    return new Notice(
        notice.kind(),
        notice.number(),
        lid != null && whole.isSwitch() ? whole.address().lid() : lid,
        number == null ? null : now.chips().whole(new PortId(home.node(), number)).number(),
        portGuid != null && whole.isSwitch() ? whole.address().portGuid() : portGuid);
  }

  @Override
  public Readings inspect(Set<PortId> targets, boolean insist, Predicate<ModelAndFirmware> allowed)
      throws FabricException {
    PlaneFold now = fold;
    return new FoldedReadings(now)
        .of(below.inspect(now.chips().isEmpty() ? targets : parts(now, targets), insist, allowed));
  }

  /** Answers for the lowest plane whose table leads to a port that is up. */
  @Override
  public @Nullable Integer forwarding(Guid switchGuid, Lid destination)
      throws RefusedException, FabricException {
    PlaneFold now = fold;
    Integer port = null;
    for (PortId chip : parts(now, PortId.ofNode(switchGuid))) {
      Integer told = below.forwarding(chip.node(), destination);
      Port exit = told == null ? null : now.raw().port(new PortId(chip.node(), told));
      if (exit != null && exit.link().up()) {
        return now.chips().whole(exit.id()).number();
      }
      port = port != null ? port : told;
    }
    return port;
  }

  @Override
  public TableReadings tables(TableQuery query, Map<Guid, SwitchTables> known, boolean inHaste)
      throws RefusedException, FabricException {
    PlaneFold now = fold;
    if (now.chips().isEmpty()) {
      return below.tables(query, known, inHaste);
    }
    Map<Turn, Turn> turns = new HashMap<>();
    for (Turn turn : query.lanes()) {
      parts(now, new PortId(turn.node(), turn.out())).stream()
          .limit(1)
          .forEach(out -> turns.put(new Turn(out.node(), turn.in(), out.number()), turn));
    }
    TableReadings read =
        below.tables(
            new TableQuery(
                withChips(query.switches()),
                query.entries().stream()
                    .flatMap(
                        entry ->
                            withChips(Set.of(entry.node())).stream()
                                .map(chip -> new TableQuery.Entry(chip, entry.lid())))
                    .collect(Collectors.toSet()),
                withChips(query.multicast()),
                parts(now, query.keys()),
                turns.keySet(),
                query.serviceLevels()),
            ofChips(now, query.forwarders(), known),
            inHaste);
    FoldedReadings folded = new FoldedReadings(now);
    Map<Turn, LaneMap> lanes = new HashMap<>();
    read.lanes().forEach((turn, map) -> lanes.put(requireNonNull(turns.get(turn)), map));
    return new TableReadings(
        folded.tables(read.switches()),
        folded.keys(read.keys()),
        lanes,
        read.serviceLevels(),
        read.multicastBehind().stream()
            .filter(guid -> now.chips().plane(guid) == 0)
            .collect(Collectors.toSet()));
  }

  private static Map<Guid, SwitchTables> ofChips(
      PlaneFold now, Set<Guid> switches, Map<Guid, SwitchTables> known) {
    Map<Guid, SwitchTables> tables = new HashMap<>();
    for (Guid guid : switches) {
      SwitchTables whole = known.get(guid);
      if (whole != null && whole.planes().isEmpty()) {
        tables.put(guid, whole);
      } else if (whole != null) {
        now.chips()
            .of(guid)
            .forEach(
                (plane, chip) -> {
                  if (whole.planes().containsKey(plane)) {
                    tables.put(chip.guid(), whole.ofPlane(plane));
                  }
                });
      }
    }
    return tables;
  }

  @Override
  public void inspectInHaste() {
    below.inspectInHaste();
  }

  @Override
  public boolean asksTheNodes() {
    return below.asksTheNodes();
  }

  @Override
  public List<String> limits() {
    return below.limits();
  }

  @Override
  public List<RequestRecord> requests() {
    return below.requests();
  }

  @Override
  public MadStatistics statistics() {
    return below.statistics();
  }

  @Override
  public void close() {
    below.close();
  }
}
