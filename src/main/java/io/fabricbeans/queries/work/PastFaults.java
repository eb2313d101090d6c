package io.fabricbeans.queries.work;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.fabricbeans.health.checks.FabricCheck;
import io.fabricbeans.health.findings.Effect;
import io.fabricbeans.health.findings.Kind;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.TimeSpan;
import io.fabricbeans.queries.past.CableErrors;
import io.fabricbeans.queries.past.Episode;
import io.fabricbeans.queries.past.PlannedWork;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.state.history.Cabling;
import io.fabricbeans.state.history.ErrorIncrease;
import io.fabricbeans.state.history.FabricHistory;
import io.fabricbeans.state.history.PastCable;
import io.fabricbeans.state.history.PastFinding;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the history holds against each cable. Planned work, and hosts that restart, are no faults.
 */
public final class PastFaults {
  static final PastFaults NONE = new PastFaults();

  /** So many cables do not go bad in one minute: it is a switch, the manager or the power. */
  static final int TOO_MANY_AT_ONCE = 10;

  private final Map<Link, List<PastFinding>> spells = new HashMap<>();
  private final Map<Link, CableErrors> errors = new HashMap<>();

  private PastFaults() {}

  /** All that happened in the span, also to cables that are no longer there. */
  public static PastFaults within(Inventory inventory, FabricHistory history, TimeSpan span) {
    return read(inventory, history, span, Map.of());
  }

  /** The same, less what each cable did before it was last replaced or its repair was closed. */
  static PastFaults unrepaired(Inventory inventory, FabricHistory history, TimeSpan span) {
    Map<PortId, Instant> repaired = new HashMap<>();
    history
        .repairs(span)
        .forEach(each -> each.ports().forEach(port -> repaired.put(port, each.opened())));
    return read(inventory, history, span, repaired);
  }

  private static PastFaults read(
      Inventory inventory, FabricHistory history, TimeSpan span, Map<PortId, Instant> repaired) {
    Function<Link, Instant> since =
        link ->
            link.ends()
                .map(end -> repaired.getOrDefault(end, Instant.MIN))
                .reduce(Instant.MIN, BinaryOperator.maxBy(Comparator.naturalOrder()));
    PastFaults past = new PastFaults();
    Cabling cabling = history.cabling(inventory);
    for (CableErrors cable :
        CableErrors.of(cabling, history.errors(cabling, span, each -> each.counter().error()))) {
      List<ErrorIncrease> left =
          cable.increases().stream()
              .map(each -> after(since.apply(cable.link()), each, history))
              .filter(each -> each.amount() > 0)
              .toList();
      if (!left.isEmpty()) {
        past.errors.put(cable.link(), new CableErrors(cable.link(), left));
      }
    }
    PlannedWork planned = PlannedWork.of(inventory, history, span);
    Map<Instant, Map<Link, List<PastFinding>>> byMinute = new TreeMap<>();
    for (PastFinding spell : history.findings(span)) {
      Link link = isOfACable(spell) ? cableOf(spell, cabling) : null;
      if (link != null && spell.opened().isAfter(since.apply(link)) && !planned.covers(spell)) {
        byMinute
            .computeIfAbsent(
                spell.opened().truncatedTo(ChronoUnit.MINUTES), unused -> new HashMap<>())
            .computeIfAbsent(link, unused -> new ArrayList<>())
            .add(spell);
      }
    }
    byMinute.values().stream()
        .filter(cables -> cables.size() < TOO_MANY_AT_ONCE)
        .forEach(cables -> cables.forEach(past::add));
    return past;
  }

  private static ErrorIncrease after(Instant repaired, ErrorIncrease sum, FabricHistory history) {
    if (sum.span().from().isAfter(repaired)) {
      return sum;
    }
    TimeSpan rest = sum.span().within(new TimeSpan(repaired.plusMillis(1), Instant.MAX));
    double amount =
        !sum.span().to().isAfter(repaired)
            ? 0
            : history.series(sum.port(), counter -> counter == sum.counter(), rest).stream()
                .mapToDouble(point -> requireNonNullElse(point.value(), 0.0))
                .sum();
    return new ErrorIncrease(sum.port(), sum.counter(), (long) amount, rest);
  }

  private static boolean isOfACable(PastFinding spell) {
    Kind kind = spell.kind();
    return kind != null
        && Handwork.isNeededFor(kind)
        && !kind.isOfAudit()
        && !spell.isOf(FabricCheck.CONGESTION)
        && kind.effect() != Effect.RISK
        && !spell.ports().isEmpty()
        && (kind == Kind.ADAPTER_MISSING || !spell.ports().get(0).isNode());
  }

  private static @Nullable Link cableOf(PastFinding spell, Cabling cabling) {
    return cabling.of(spell, spell.ports().get(0)).map(PastCable::link).findFirst().orElse(null);
  }

  private void add(Link link, List<PastFinding> ofOneMinute) {
    ofOneMinute.stream()
        .filter(spell -> spell.kind() != Kind.ADAPTER_MISSING || countedItsOwnDrop(link, spell))
        .forEach(spell -> spells.computeIfAbsent(link, unused -> new ArrayList<>()).add(spell));
  }

  /** An adapter that restarts loses its counters, so one that counts a drop has stayed on. */
  private boolean countedItsOwnDrop(Link link, PastFinding absence) {
    return errorsOf(link).stream()
        .anyMatch(
            each ->
                each.counter() == Counter.LINK_DOWNED
                    && each.port().node().equals(absence.ports().get(0).node()));
  }

  Stream<Link> cables() {
    return Stream.concat(spells.keySet().stream(), errors.keySet().stream()).distinct();
  }

  List<Episode> faultsOf(Link link) {
    return Episode.of(spells.getOrDefault(link, List.of()));
  }

  List<ErrorIncrease> errorsOf(Link link) {
    return errors.containsKey(link) ? requireNonNull(errors.get(link)).increases() : List.of();
  }
}
