package io.fabricbeans.outputs.messages;

import io.fabricbeans.health.alerts.AlertFacts;
import io.fabricbeans.state.AlertChange;
import io.fabricbeans.state.MessageOutbox;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;

/**
 * What a receiver is sent at one time.
 *
 * @param changes oldest first
 * @param summary whether they are what it has missed over a longer time
 * @param open the alerts that last, for a receiver that wants them repeated
 * @param now by the wall clock
 */
record Message(
    Sender sender, List<AlertChange> changes, boolean summary, List<AlertFacts> open, Instant now) {
  String advice(AlertFacts alert) {
    boolean test = !changes.isEmpty() && changes.get(0).type() == AlertChange.Type.TEST;
    return test ? "Nothing is to be done." : alert.kind().advice();
  }

  /** The last change of each alert: those that last before those that are over, and worst first. */
  List<AlertChange> worstFirst() {
    return MessageOutbox.latestOfEach(changes).stream()
        .sorted(
            Comparator.comparing((AlertChange each) -> each.type().isEnd())
                .thenComparing(AlertChange::alert, AlertFacts.WORST_FIRST))
        .toList();
  }
}
