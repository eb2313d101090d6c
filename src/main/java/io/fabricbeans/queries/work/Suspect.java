package io.fabricbeans.queries.work;

import io.fabricbeans.health.checks.Verdicts;
import io.fabricbeans.health.findings.Effect;
import io.fabricbeans.health.findings.Finding;
import io.fabricbeans.health.findings.Kind;
import io.fabricbeans.health.findings.Subject;
import io.fabricbeans.health.findings.Wording;
import io.fabricbeans.model.Durations;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import io.fabricbeans.queries.past.Episode;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.baseline.Names;
import io.fabricbeans.snapshot.baseline.Selection;
import io.fabricbeans.state.history.ErrorIncrease;
import io.fabricbeans.state.history.PastFinding;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A cable or part, with what speaks against it now and in the past. */
public final class Suspect {
  private static final Comparator<Finding> GRAVEST_FIRST =
      Comparator.comparing(Finding::status)
          .reversed()
          .thenComparing(each -> urgency(each.kind().effect()));

  /** The one ranking, of the work list and of the report. */
  private static final Comparator<Suspect> WORST_FIRST =
      Comparator.comparing(Suspect::worst, Comparator.nullsLast(GRAVEST_FIRST))
          .thenComparingLong(
              each -> -each.open.stream().mapToLong(one -> one.sufferers().size()).sum())
          .thenComparing(each -> -each.earlier.size())
          .thenComparing(each -> -each.errorCount())
          .thenComparing(
              Suspect::worst,
              Comparator.nullsLast(
                  Comparator.comparing(Finding::kind).thenComparing(Finding.WORST_FIRST)));

  private final Piece piece;
  private final List<Finding> open;
  private final List<Episode> earlier;
  private final List<ErrorIncrease> errors;

  private Suspect(Piece piece, List<Finding> findings, PastFaults past) {
    this.piece = piece;
    this.open = findings.stream().sorted(GRAVEST_FIRST).toList();
    Link link = cable();
    Set<String> ids = open.stream().map(Finding::id).collect(Collectors.toSet());
    this.earlier =
        Stream.ofNullable(link)
            .flatMap(each -> past.faultsOf(each).stream())
            .filter(
                fault ->
                    fault.spells().stream()
                        .noneMatch(each -> each.ended() == null && ids.contains(each.id())))
            .toList();
    this.errors = link == null ? List.of() : past.errorsOf(link);
  }

  /**
   * The cables that the history blames, and the pieces that have an open finding for which {@code
   * count} is true. Worst first.
   */
  public static List<Suspect> ranked(Verdicts verdicts, PastFaults past, Predicate<Finding> count) {
    Map<Piece, List<Finding>> blamed = Handwork.in(verdicts);
    blamed.values().forEach(all -> all.removeIf(count.negate()));
    blamed.values().removeIf(List::isEmpty);
    past.cables().forEach(link -> blamed.putIfAbsent(Piece.whole(Subject.of(link)), List.of()));
    Names names = verdicts.situation().names();
    return Text.sorted(
            blamed.entrySet().stream()
                .map(each -> new Suspect(each.getKey(), each.getValue(), past)),
            each -> each.name(names) + " " + each.piece.part())
        .stream()
        .sorted(WORST_FIRST)
        .toList();
  }

  private static int urgency(Effect effect) {
    return switch (effect) {
      case OUTAGE -> 0;
      case FLAPPING -> 1;
      case SLOWDOWN -> 2;
      case OVER_LIMIT -> 3;
      case ODDITY -> 5;
      default -> 4;
    };
  }

  Piece piece() {
    return piece;
  }

  /** Its cable's ends, its port, or its nodes. */
  public Selection selection(Inventory inventory) {
    return piece.selection(inventory);
  }

  public List<Finding> open() {
    return open;
  }

  @Nullable Finding worst() {
    return open.isEmpty() ? null : open.get(0);
  }

  /** Null if it is no cable. */
  public @Nullable Link cable() {
    return piece.subject() instanceof Subject.OfCable cable ? cable.link() : null;
  }

  /** As a target. */
  String name(Names names) {
    Subject subject = piece.subject();
    if (subject instanceof Subject.OfHost host) {
      return Text.oneLine(
          names.adaptersOf(host.name()).stream().map(names::host).findFirst().orElse(host.name()));
    }
    Link link = cable();
    PortId port = subject.ports().get(0);
    return link != null ? names.show(link) : names.showPlace(port);
  }

  public long errorCount() {
    return errors.stream().mapToLong(ErrorIncrease::amount).sum();
  }

  /**
   * Whether it belongs on the work list. A single past drop does not put it there, since anybody
   * may have pulled the cable. Past errors, a poor signal and flapping do.
   */
  boolean needsWork() {
    return !open.isEmpty()
        || earlier.size() > 1
        || earlierWith(Effect.OUTAGE) > 1
        || earlierWith(Effect.OVER_LIMIT) + earlierWith(Effect.FLAPPING) > 0;
  }

  private long earlierWith(Effect effect) {
    return earlier.stream()
        .flatMap(fault -> fault.spells().stream())
        .filter(spell -> spell.effect() == effect)
        .count();
  }

  /** The start of its first fault; null if it has only counted errors. */
  @Nullable Instant since() {
    return Stream.concat(
            open.stream().flatMap(each -> Stream.ofNullable(each.since())),
            earlier.stream().map(fault -> fault.first().opened()))
        .min(Comparator.naturalOrder())
        .orElse(null);
  }

  /**
   * Lists what is wrong now, then the earlier faults, then each counter's total. A total is left
   * out if an open finding of errors already gives the same figure.
   */
  public List<String> evidence(Snapshot snapshot, Function<PortId, String> show, Instant now) {
    Wording wording = new Wording(snapshot);
    boolean takesErrors = open.stream().anyMatch(each -> each.kind() == Kind.ERRORS);
    Set<String> lines = new LinkedHashSet<>();
    open.stream()
        .filter(each -> !isRepeatedByTheAudit(each))
        .forEach(each -> lines.add(isAboutItself(each) ? each.detail() : wording.line(each)));
    if (!earlier.isEmpty()) {
      PastFinding last = earlier.get(earlier.size() - 1).first();
      lines.add(
          Text.count(earlier.size(), "earlier fault")
              + (earlier.size() == 1 ? ", " : ", the last ")
              + Durations.show(Duration.between(last.opened(), now).truncatedTo(ChronoUnit.MINUTES))
              + " ago"
              + (last.kind() == Kind.ERRORS ? ", with errors" : ": " + last.text()));
    }
    List<String> totals =
        errors.stream()
            .filter(
                each ->
                    !takesErrors
                        || each.amount()
                            != snapshot.counters().increase(each.port(), each.counter(), now))
            .map(
                each ->
                    each.counter().label()
                        + " +"
                        + each.amount()
                        + " at "
                        + show.apply(each.port()))
            .toList();
    if (!totals.isEmpty()) {
      lines.add("in all " + String.join(", ", totals));
    }
    return List.copyOf(lines);
  }

  private boolean isRepeatedByTheAudit(Finding finding) {
    return finding.kind() == Kind.SLOWER_THAN_PEERS
        && open.stream().anyMatch(each -> each.kind() == Kind.DEGRADED);
  }

  private boolean isAboutItself(Finding finding) {
    return finding.sufferers().isEmpty() && (cable() != null || finding.cable() == null);
  }
}
