package io.fabricbeans.infiniband.physical;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a node has shown that it can and cannot tell. */
final class NodeMemory {
  private static final long PAUSE_AFTER_LAPSE = Duration.ofMinutes(1).toMillis();
  private static final long FIRST_PAUSE = Duration.ofHours(1).toMillis();
  private static final long LONGEST_PAUSE = Duration.ofDays(1).toMillis();

  /** One question that is not asked for now, at all or about some subjects. */
  private static final class Withheld {
    final BitSet subjects = new BitSet(0);
    boolean wholly;
    long pauseMillis;
    long dueAtMillis;
  }

  /** Whether a visit is under way. There is one at a time, and so one request in flight. */
  boolean visited;

  /** The firmware's own number for each port of a switch, or 0. */
  int[] localPorts = {};

  boolean localPortsComplete;
  boolean featuresKnown;
  boolean microwatts;
  boolean countsEffectiveErrors;
  @Nullable Boolean countsReedSolomon;

  private long uptimeSeconds;
  private final Set<Question> everAnswered = EnumSet.noneOf(Question.class);
  private @Nullable Map<Question, Withheld> withheld;

  /** A restart may bring other firmware, or ports that are split another way. */
  void noteUptime(long seconds) {
    if (seconds < uptimeSeconds) {
      localPorts = new int[0];
      localPortsComplete = false;
      featuresKnown = false;
      countsReedSolomon = null;
      withheld = null;
    }
    uptimeSeconds = seconds;
  }

  boolean stillLacks(Question question, long nowMillis) {
    Withheld known = withheld == null ? null : withheld.get(question);
    return known != null && nowMillis < known.dueAtMillis && known.wholly;
  }

  boolean stillRefuses(Question question, int subject, long nowMillis) {
    Withheld known = withheld == null ? null : withheld.get(question);
    return known != null && nowMillis < known.dueAtMillis && known.subjects.get(subject);
  }

  void answered(Question question, int subject) {
    everAnswered.add(question);
    Withheld known = withheld == null ? null : withheld.get(question);
    if (known != null) {
      known.wholly = false;
      known.subjects.clear(subject);
      if (known.subjects.isEmpty()) {
        requireNonNull(withheld).remove(question);
      }
    }
  }

  /** Notes a refusal that concerns one subject, such as a port with an empty cage. */
  void refused(Question question, int subject, long nowMillis) {
    pause(question, nowMillis).subjects.set(subject);
  }

  /** Notes that the question is unknown to the node, or that it goes unanswered. */
  void lacks(Question question, long nowMillis) {
    pause(question, nowMillis).wholly = true;
  }

  private Withheld pause(Question question, long nowMillis) {
    if (withheld == null) {
      withheld = new HashMap<>(4);
    }
    Withheld known = withheld.computeIfAbsent(question, unused -> new Withheld());
    if (nowMillis >= known.dueAtMillis) {
      long first = everAnswered.contains(question) ? PAUSE_AFTER_LAPSE : FIRST_PAUSE;
      known.pauseMillis = Math.min(Math.max(first, 4 * known.pauseMillis), LONGEST_PAUSE);
      known.dueAtMillis = nowMillis + known.pauseMillis;
      known.wholly = false;
      known.subjects.clear();
    }
    return known;
  }
}
