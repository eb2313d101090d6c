package io.fabricbeans.health;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One cause for concern.
 *
 * @param kind a word by which a check counts its findings
 * @param text one line, to which "since" and a time can be added
 * @param subjects what it is about. Each inner list is one thing, such as a cable, by the ports
 *     that stand for it; port 0 stands for a whole node. It is silenced when each thing is.
 * @param behind further nodes that suffer from it
 * @param weight orders findings of one status, heaviest first
 * @param key what makes it the same finding from one sweep to the next. Whatever follows a bar is a
 *     phase of it, such as a cable's being down, which has a start of its own.
 */
public record Finding(
    Status status,
    String kind,
    String text,
    @Nullable Instant since,
    List<List<PortId>> subjects,
    Set<Guid> behind,
    double weight,
    String key) {

  /** A finding that is the same for as long as its kind and its first subject are. */
  public Finding(
      Status status,
      String kind,
      String text,
      @Nullable Instant since,
      List<List<PortId>> subjects,
      Set<Guid> behind,
      double weight) {
    this(
        status,
        kind,
        text,
        since,
        subjects,
        behind,
        weight,
        subjects.isEmpty() ? kind : kind + " " + subjects.get(0).get(0));
  }

  public static final Comparator<Finding> WORST_FIRST =
      Comparator.comparing(Finding::status)
          .thenComparingDouble(Finding::weight)
          .reversed()
          .thenComparing(Finding::text);

  /** About the fabric or the daemon as a whole. */
  public static Finding general(Status status, String kind, String text, @Nullable Instant since) {
    return new Finding(status, kind, text, since, List.of(), Set.of(), 0);
  }

  /** About one thing. */
  static Finding about(
      List<PortId> subject, Status status, String kind, String text, @Nullable Instant since) {
    return new Finding(status, kind, text, since, List.of(subject), Set.of(), 0);
  }

  Finding weighing(double newWeight) {
    return new Finding(status, kind, text, since, subjects, behind, newWeight, key);
  }

  Finding as(Status newStatus) {
    return new Finding(newStatus, kind, text, since, subjects, behind, weight, key);
  }

  Finding prefixed(String prefix) {
    return new Finding(status, kind, prefix + text, since, subjects, behind, weight, key);
  }

  Finding worded(String newText) {
    return new Finding(status, kind, newText, since, subjects, behind, weight, key);
  }

  /** The phase in a key that has one. */
  static String phase(String key) {
    return key.substring(key.lastIndexOf('|') + 1);
  }

  /** Several findings, worst first, as one that says what they share and quotes the worst. */
  static Finding joined(List<Finding> alike, String shared) {
    Finding worst = alike.get(0);
    return new Finding(
        worst.status,
        worst.kind,
        shared + ", such as " + worst.text,
        worst.since,
        alike.stream().flatMap(each -> each.subjects.stream()).toList(),
        Set.of(),
        worst.weight);
  }

  Finding keyed(String newKey) {
    return new Finding(status, kind, text, since, subjects, behind, weight, newKey);
  }

  /** With its start no later than {@code start}. */
  Finding openSince(Instant start) {
    return since != null && since.isBefore(start)
        ? this
        : new Finding(status, kind, text, start, subjects, behind, weight, key);
  }

  Finding shifted(Duration by) {
    return since == null
        ? this
        : new Finding(status, kind, text, since.plus(by), subjects, behind, weight, key);
  }

  public Stream<PortId> ports() {
    return subjects.stream().flatMap(List::stream);
  }
}
