package io.fabricbeans.monitor;

import io.fabricbeans.health.Orders;
import io.fabricbeans.health.Selection;
import io.fabricbeans.health.Silence;
import io.fabricbeans.health.Targets;
import io.fabricbeans.model.Durations;
import io.fabricbeans.model.Text;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;

/** Operators' silences. */
public final class SilenceDesk {
  private static final int MOST_SILENCES = 1000;
  private static final int LONGEST_REASON = 500;
  private static final Duration LONGEST = Duration.ofDays(366);

  private final SnapshotHolder holder;

  SilenceDesk(SnapshotHolder holder) {
    this.holder = holder;
  }

  /**
   * Silences the target for a duration such as {@code 90m} or {@code 1d12h}, replacing its last.
   */
  public String silence(String target, String duration, String reason, String who) {
    Instant until = holder.now().plus(parse(duration));
    if (reason.isBlank() || reason.length() > LONGEST_REASON) {
      throw new IllegalArgumentException(
          "a silence needs a reason of at most " + LONGEST_REASON + " characters");
    }
    holder.update(
        snapshot -> {
          Selection selection = new Targets(snapshot.inventory()).resolve(target);
          List<Silence> silences = new ArrayList<>(snapshot.orders().silencesAt(holder.now()));
          silences.removeIf(each -> each.selection().equals(selection));
          if (silences.size() >= MOST_SILENCES) {
            throw new IllegalStateException(
                "there are "
                    + MOST_SILENCES
                    + " silences already; a host list covers many hosts in one");
          }
          silences.add(
              new Silence(Text.oneLine(target), selection, Text.oneLine(reason), who, until));
          return snapshot.with(new Orders(silences, snapshot.orders().disabled()));
        });
    return announce(
        EventTypes.SILENCE_ADDED,
        "Silenced "
            + Text.oneLine(target)
            + " until "
            + until.truncatedTo(ChronoUnit.SECONDS)
            + " ("
            + Text.oneLine(reason)
            + ")",
        who);
  }

  /**
   * Ends the silences that were made for this target, and takes its nodes out of wider host lists.
   */
  public String unsilence(String target, String who) {
    holder.update(
        snapshot -> {
          List<Silence> holding = snapshot.orders().silencesAt(holder.now());
          // A silence can be ended by its own words even after its nodes have left the baseline.
          Selection selection =
              holding.stream()
                  .filter(each -> each.target().equalsIgnoreCase(Text.oneLine(target)))
                  .map(Silence::selection)
                  .findFirst()
                  .orElseGet(() -> new Targets(snapshot.inventory()).resolve(target));
          List<Silence> left =
              holding.stream()
                  .filter(each -> !selection.includes(each.selection()))
                  .map(each -> each.without(selection, Text.oneLine(target)))
                  .toList();
          if (left.equals(holding)) {
            throw new IllegalArgumentException(
                "'" + Text.oneLine(target) + "' has no silence of its own");
          }
          return snapshot.with(new Orders(left, snapshot.orders().disabled()));
        });
    return announce(
        EventTypes.SILENCE_REMOVED, "Ended the silence of " + Text.oneLine(target), who);
  }

  private String announce(String type, String text, String who) {
    holder.events().audit(type, text, null, who);
    return text + "." + holder.commit();
  }

  private static Duration parse(String text) {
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
