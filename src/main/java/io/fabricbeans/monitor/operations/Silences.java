package io.fabricbeans.monitor.operations;

import io.fabricbeans.model.Durations;
import io.fabricbeans.model.EventTypes;
import io.fabricbeans.model.FabricEvent;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Signature;
import io.fabricbeans.model.Text;
import io.fabricbeans.monitor.live.SnapshotHolder;
import io.fabricbeans.snapshot.Silence;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.snapshot.baseline.Selection;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Operators' silences. */
public final class Silences {
  public static final int MOST_SILENCES = 1000;
  private static final int LONGEST_REASON = 500;
  private static final Duration LONGEST = Duration.ofDays(366);

  private final SnapshotHolder holder;

  public Silences(SnapshotHolder holder) {
    this.holder = holder;
  }

  /**
   * Silences the target for a duration such as {@code 90m} or {@code 1d12h}, replacing the caller's
   * own last.
   */
  public String silence(String target, String duration, String reason, String who) {
    Instant until = holder.now().plus(parse(duration));
    reason("a silence", reason);
    List<Silence> replaced = new ArrayList<>();
    Set<PortId> about = new HashSet<>();
    holder.update(
        snapshot -> {
          Selection selection = snapshot.targets().resolve(target);
          List<Silence> silences = new ArrayList<>(snapshot.interventions().silences());
          holding(snapshot)
              .filter(each -> each.selection().equals(selection) && isOwn(each, who))
              .forEach(replaced::add);
          silences.removeAll(replaced);
          if (silences.size() >= MOST_SILENCES) {
            throw new IllegalStateException(
                "there are "
                    + MOST_SILENCES
                    + " silences already; a host list covers many hosts in one");
          }
          Silence silence =
              new Silence(Text.oneLine(target), selection, Text.oneLine(reason), who, until);
          silences.add(silence);
          about.addAll(silence.places());
          return snapshot.with(snapshot.interventions().withSilences(silences));
        });
    return announce(
        EventTypes.SILENCE_ADDED,
        "Silenced "
            + Text.oneLine(target)
            + " for "
            + Text.oneLine(duration)
            + " ("
            + Text.oneLine(reason)
            + ")"
            + (replaced.isEmpty() ? "" : ", in place of " + Text.some(replaced, this::show)),
        about,
        who);
  }

  /**
   * Ends the silence that was made for this target, and no other: the caller's own, if several
   * were. If it has none, ends those of its parts, and takes its nodes out of wider host lists.
   */
  public String unsilence(String target, String who) {
    String words = Text.oneLine(target);
    List<Silence> ended = new ArrayList<>();
    List<Silence> narrowed = new ArrayList<>();
    Set<PortId> about = new HashSet<>();
    holder.update(
        snapshot -> {
          // A silence can be ended by its own words even after its nodes have left the baseline.
          Selection selection =
              holding(snapshot)
                  .filter(each -> each.target().equalsIgnoreCase(words))
                  .map(Silence::selection)
                  .findFirst()
                  .orElseGet(() -> snapshot.targets().resolve(target));
          about.addAll(selection.all() ? FabricEvent.EVERYWHERE : selection.places());
          holding(snapshot).filter(each -> each.selection().equals(selection)).forEach(ended::add);
          if (ended.stream().anyMatch(each -> isOwn(each, who))) {
            ended.removeIf(each -> !isOwn(each, who));
          }
          if (ended.isEmpty() && !selection.all()) {
            holding(snapshot)
                .filter(each -> selection.includes(each.selection()))
                .forEach(ended::add);
            holding(snapshot)
                .filter(
                    each -> !ended.contains(each) && !each.without(selection, words).equals(each))
                .forEach(narrowed::add);
          }
          if (ended.isEmpty() && narrowed.isEmpty()) {
            throw new IllegalArgumentException("'" + words + "' has no silence of its own");
          }
          List<Silence> left =
              snapshot.interventions().silences().stream()
                  .filter(each -> !ended.contains(each))
                  .map(each -> narrowed.contains(each) ? each.without(selection, words) : each)
                  .toList();
          return snapshot.with(snapshot.interventions().withSilences(left));
        });
    return announce(
        EventTypes.SILENCE_REMOVED,
        "Ended the silence of "
            + words
            + (ended.isEmpty() ? "" : ": removed " + Text.some(ended, this::show))
            + (narrowed.isEmpty()
                ? ""
                : (ended.isEmpty() ? ": " : "; ")
                    + "took it out of "
                    + Text.some(narrowed, this::show)),
        about,
        who);
  }

  /** The reason on one line, unless it is blank or too long. */
  public static String reason(String what, @Nullable String reason) {
    if (reason == null || reason.isBlank() || reason.length() > LONGEST_REASON) {
      throw new IllegalArgumentException(
          what + " needs a reason of at most " + LONGEST_REASON + " characters");
    }
    return Text.oneLine(reason);
  }

  public static boolean isOwn(Silence silence, String who) {
    return Signature.sameUser(silence.who(), who);
  }

  private Stream<Silence> holding(Snapshot snapshot) {
    return snapshot.interventions().silencesAt(holder.now()).stream();
  }

  private String show(Silence silence) {
    return "'" + silence.describe(holder.now()) + "'";
  }

  private String announce(String type, String text, Set<PortId> about, String who) {
    holder.events().audit(type, text, null, about, who);
    return text + "." + holder.commit();
  }

  public static Duration parse(String text) {
    Duration duration = Durations.parse(text).orElse(Duration.ZERO);
    if (duration.isZero() || duration.compareTo(LONGEST) > 0) {
      throw new IllegalArgumentException(
          "bad duration '"
              + Text.oneLine(text)
              + "': write it like 90s, 30m, 2h or 1d12h, up to "
              + LONGEST.toDays()
              + "d");
    }
    return duration;
  }
}
