package io.fabricbeans.state;

import io.fabricbeans.health.alerts.AlertFacts;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What one receiver has been told, and has yet to get. Both are stored together, so a restart
 * neither repeats nor loses a change.
 *
 * @param told the alerts that the receiver takes to be open once it has all that waits
 * @param waiting oldest first
 */
public record MessageOutbox(List<AlertFacts> told, List<AlertChange> waiting) {
  public static final MessageOutbox EMPTY = new MessageOutbox(List.of(), List.of());

  private static final int MOST_WAITING = 10_000;

  /** With these changes waiting too. Beyond the limit, what is outdated or over goes first. */
  public MessageOutbox after(List<AlertFacts> nowTold, List<AlertChange> changes) {
    List<AlertChange> all = Stream.concat(waiting.stream(), changes.stream()).toList();
    if (all.size() > MOST_WAITING) {
      List<AlertChange> latest = latestOfEach(all);
      all =
          without(
              latest,
              latest.stream()
                  .filter(each -> each.type().isEnd())
                  .limit(Math.max(0, latest.size() - MOST_WAITING))
                  .toList());
    }
    return new MessageOutbox(nowTold, all);
  }

  public MessageOutbox delivered(List<AlertChange> changes) {
    return new MessageOutbox(told, without(waiting, changes));
  }

  /** The last change of each alert, oldest first. */
  public static List<AlertChange> latestOfEach(List<AlertChange> changes) {
    Map<List<Object>, AlertChange> latest = new LinkedHashMap<>();
    for (AlertChange change : changes) {
      AlertFacts alert = change.alert();
      List<Object> key = List.of(alert.fabric(), alert.id(), alert.since());
      latest.remove(key);
      latest.put(key, change);
    }
    return List.copyOf(latest.values());
  }

  private static List<AlertChange> without(List<AlertChange> all, List<AlertChange> some) {
    Set<AlertChange> gone = new HashSet<>(some);
    return all.stream().filter(each -> !gone.contains(each)).toList();
  }
}
