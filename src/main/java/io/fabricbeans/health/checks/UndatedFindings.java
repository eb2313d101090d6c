package io.fabricbeans.health.checks;

import io.fabricbeans.health.Limits;
import io.fabricbeans.health.Situation;
import io.fabricbeans.health.Status;
import io.fabricbeans.health.findings.Finding;
import io.fabricbeans.health.findings.Kind;
import io.fabricbeans.health.findings.Subject;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Holds {@linkplain UndatedCount counts of unknown age} to the limits of an hour's increase. */
final class UndatedFindings {
  private final Situation situation;
  private final Limits given;
  private final List<UndatedCount> overLimit;

  UndatedFindings(Situation situation, Predicate<Counter> judged, Limits given) {
    this.situation = situation;
    this.given = given;
    this.overLimit =
        UndatedCount.in(situation, judged.and(counter -> !UndatedCount.leftByReboots(counter)))
            .stream()
            .filter(each -> status(each) != Status.OK)
            .sorted(
                Comparator.comparingLong(UndatedCount::count)
                    .reversed()
                    .thenComparing(UndatedCount::port))
            .toList();
  }

  /** One for each cable, which weighs as much as its counts together. */
  Stream<Finding> ofCables(Kind kind) {
    return overLimit.stream()
        .filter(each -> !each.mayBeOfDrops())
        .collect(Collectors.groupingBy(each -> Subject.cableIn(situation.inventory(), each.port())))
        .entrySet()
        .stream()
        .map(cable -> finding(kind, cable.getKey(), cable.getValue()));
  }

  /** One for each port whose discards cannot be judged. */
  Stream<Finding> ofDoubtfulPorts(Kind kind) {
    return overLimit.stream()
        .filter(UndatedCount::mayBeOfDrops)
        .map(
            each ->
                Finding.of(
                        kind,
                        Subject.of(each.port()),
                        Status.UNKNOWN,
                        each.counter().label()
                            + " "
                            + each.count()
                            + " of unknown age, which may be harmless: the link has been down, and"
                            + " the port does not report why it discarded")
                    .relatedTo(situation.cableOf(each.port()))
                    .weighing(-1));
  }

  /** The ports of which a finding already says that a counter is at its maximum. */
  Set<PortId> namedFull() {
    return overLimit.stream()
        .filter(each -> each.full() && !each.mayBeOfDrops())
        .map(UndatedCount::port)
        .collect(Collectors.toSet());
  }

  private Finding finding(Kind kind, Subject cable, List<UndatedCount> counts) {
    return Finding.of(
            kind,
            cable,
            counts.stream().map(this::status).reduce(Status.OK, Status::worse),
            Text.some(counts, each -> each.show(situation.names())) + ", of unknown age")
        .weighing(counts.stream().mapToDouble(UndatedCount::count).sum());
  }

  private Status status(UndatedCount count) {
    return given.judge(
        BigDecimal.valueOf(count.count()),
        situation.thresholdsAt(count.port()).of(count.counter()));
  }
}
