package io.fabricbeans.health.checks;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.fabricbeans.health.Situation;
import io.fabricbeans.health.Status;
import io.fabricbeans.health.findings.Finding;
import io.fabricbeans.health.findings.Kind;
import io.fabricbeans.health.findings.Subject;
import io.fabricbeans.health.findings.Wording;
import io.fabricbeans.model.Durations;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.snapshot.baseline.Names;
import io.fabricbeans.snapshot.congestion.CongestionTree;
import io.fabricbeans.snapshot.congestion.Wait;
import io.fabricbeans.snapshot.congestion.Waits;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What the {@code congestion} check says of congestion trees. */
final class TreeFindings {
  /** However long the interval is, a single poll may have seen only a burst. */
  private static final int FEWEST_POLLS = 2;

  /** A weight that puts a root before what it causes. */
  private static final double BEFORE_DISCARDS = 1e15;

  private final Situation situation;
  private final Snapshot snapshot;
  private final Names names;

  TreeFindings(Situation situation) {
    this.situation = situation;
    this.snapshot = situation.snapshot();
    this.names = situation.names();
  }

  /** One for each tree that has lasted. */
  List<Finding> findings() {
    return trees().filter(this::hasLasted).map(this::finding).toList();
  }

  /**
   * Trees are not stored. After a restart, a stored finding stands until its tree has lasted for
   * long enough again, or is gone.
   */
  boolean awaits(Finding earlier) {

    Instant start = snapshot.sweeps().watchedSince();
    return requireNonNullElse(earlier.since(), start).isBefore(start)
        && (snapshot.sweeps().pollTook() == null
            || trees()
                .anyMatch(tree -> subject(tree).equals(earlier.subject()) && !hasLasted(tree)));
  }

  /**
   * Notes on the trees that are too young to be findings, and on the switches at which no tree can
   * be found.
   */
  List<String> notes() {
    List<String> notes = new ArrayList<>();
    Wording wording = new Wording(snapshot);
    trees()
        .filter(tree -> !hasLasted(tree))
        .limit(CounterIncreases.PORTS_NOTED)
        .forEach(
            tree ->
                notes.add(
                    "congestion that has lasted only "
                        + Durations.show(age(tree))
                        + " so far: "
                        + wording.line(finding(tree))));
    Waits waits = snapshot.waits();
    long blind =
        snapshot.topology().nodes().values().stream()
            .filter(node -> node.isSwitch() && waits.tickOf(node.guid()) == null)
            .count();
    if (blind > 0) {
      notes.add(
          "congestion cannot be traced at "
              + Text.count(blind, "switch")
              + " whose PortXmitWait tick has an unknown length");
    }
    return notes;
  }

  /** A link may have gone since the last poll. */
  private Stream<CongestionTree> trees() {
    return snapshot.congestion().trees().stream()
        .filter(tree -> situation.inventory().hasPeer(tree.root()));
  }

  private boolean hasLasted(CongestionTree tree) {
    return tree.polls() >= FEWEST_POLLS
        && age(tree).compareTo(situation.thresholds().congestionGrace()) >= 0;
  }

  private Duration age(CongestionTree tree) {
    return Duration.between(
        tree.since(), requireNonNullElse(snapshot.sweeps().countersAt(), tree.since()));
  }

  private Subject subject(CongestionTree tree) {
    return Subject.cableIn(situation.inventory(), tree.root());
  }

  private Finding finding(CongestionTree tree) {
    Kind kind =
        switch (tree.cause()) {
          case SLOW_RECEIVER -> Kind.SLOW_RECEIVER;
          case SLOW_CABLE -> Kind.SLOW_CABLE;
          case FULL_LINK -> Kind.FULL_LINK;
        };
    return Finding.of(
            kind,
            subject(tree),
            Status.WARNING,
            cause(tree) + ", which holds back " + new Wording(snapshot).hostsOf(tree.sufferers()))
        .sufferedBy(tree.sufferers())
        .startedAt(tree.since())
        .weighing(BEFORE_DISCARDS + tree.sufferers().size());
  }

  private String cause(CongestionTree tree) {
    PortId root = tree.root();
    String far = names.show(requireNonNull(situation.inventory().farEnd(root)).node());
    LinkRate rate = snapshot.waits().rate(root);
    Wait wait = situation.waitOf(root);
    return switch (tree.cause()) {
      case SLOW_RECEIVER ->
          far
              + " receives slowly"
              + (wait == null ? "" : ", so that its switch waits " + wait.show());
      case SLOW_CABLE -> "degraded to " + rate + " and full towards " + far;
      case FULL_LINK -> "full towards " + far + " at " + rate;
    };
  }
}
