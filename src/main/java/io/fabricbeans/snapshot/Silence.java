package io.fabricbeans.snapshot;

import io.fabricbeans.model.Durations;
import io.fabricbeans.model.FabricEvent;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import io.fabricbeans.snapshot.baseline.Selection;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.stream.Collectors;

/** An operator's word that findings about part of the fabric are expected for a while. */
public record Silence(
    String target, Selection selection, String reason, String who, Instant until) {
  public Silence shifted(Duration by) {
    return new Silence(target, selection, reason, who, until.plus(by));
  }

  public boolean holds(Instant now) {
    return now.isBefore(until);
  }

  /**
   * This silence less the nodes and ports that {@code ended} selects, which is called {@code name}.
   */
  public Silence without(Selection ended, String name) {
    Selection left =
        new Selection(
            selection.all(),
            selection.nodes().stream()
                .filter(node -> !ended.nodes().contains(node))
                .collect(Collectors.toSet()),
            selection.ports().stream()
                .filter(port -> !ended.covers(port))
                .collect(Collectors.toSet()));
    return left.equals(selection)
        ? this
        : new Silence(target + " except " + name, left, reason, who, until);
  }

  /** What the events about it are found by. */
  public Set<PortId> places() {
    return selection.all() ? FabricEvent.EVERYWHERE : selection.places();
  }

  /** With the time that it has left and no time of day, so that it is true in every time zone. */
  public String describe(Instant now) {
    String left = holds(now) ? " for another " + Durations.show(Duration.between(now, until)) : "";
    return Text.oneLine(target + left + ", by " + who + ": " + reason);
  }
}
