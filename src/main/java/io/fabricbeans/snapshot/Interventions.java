package io.fabricbeans.snapshot;

import io.fabricbeans.model.Link;
import io.fabricbeans.model.PortId;
import io.fabricbeans.snapshot.baseline.Selection;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What operators and policies have done that is still in force.
 *
 * @param enabled when we switched on ports that had no link straight away; not stored
 * @param mends what has lately been repaired, reset or accepted; not stored
 */
public record Interventions(
    List<Silence> silences,
    List<DisabledPort> disabled,
    Map<PortId, Instant> enabled,
    List<Mend> mends) {
  public static final Interventions NONE =
      new Interventions(List.of(), List.of(), Map.of(), List.of());

  /** How long a repair may take to show, as when a link must train first. */
  private static final Duration MEND_SHOWS_WITHIN = Duration.ofMinutes(5);

  /** Somebody has dealt with this part of the fabric. */
  public record Mend(Selection selection, Instant at) {}

  /** A switch port that we switched off. It is listed until an operator enables it. */
  public record DisabledPort(PortId port, Instant at, String who, boolean byPolicy) {}

  public Interventions {
    silences = List.copyOf(silences);
    disabled = List.copyOf(disabled);
    enabled = Map.copyOf(enabled);
  }

  public Interventions withSilences(List<Silence> now) {
    return new Interventions(now, disabled, enabled, mends);
  }

  public Interventions withDisabled(List<DisabledPort> now) {
    return new Interventions(silences, now, enabled, mends);
  }

  public Interventions withEnabled(PortId port, Instant at) {
    Map<PortId, Instant> more = new HashMap<>(enabled);
    more.put(port, at);
    return new Interventions(silences, disabled, more, mends)
        .withMend(Selection.ofPorts(List.of(port)), at);
  }

  public Interventions withMend(Selection selection, Instant at) {
    Stream<Mend> recent =
        mends.stream().filter(each -> each.at().plus(MEND_SHOWS_WITHIN).isAfter(at));
    return new Interventions(
        silences,
        disabled,
        enabled,
        Stream.concat(recent, Stream.of(new Mend(selection, at))).toList());
  }

  /**
   * Whether one of these ports has just been dealt with, and not before its fault {@code began}.
   */
  public boolean mended(List<PortId> ports, Instant began, Instant now) {
    return mends.stream()
        .filter(
            each -> !each.at().isBefore(began) && each.at().plus(MEND_SHOWS_WITHIN).isAfter(now))
        .anyMatch(
            each -> each.selection().all() || ports.stream().anyMatch(each.selection()::covers));
  }

  /** The same interventions, with every time moved. */
  public Interventions shifted(Duration by) {
    return new Interventions(
        silences.stream().map(each -> each.shifted(by)).toList(),
        disabled.stream()
            .map(
                each ->
                    new DisabledPort(each.port(), each.at().plus(by), each.who(), each.byPolicy()))
            .toList(),
        enabled.entrySet().stream()
            .collect(Collectors.toMap(Map.Entry::getKey, each -> each.getValue().plus(by))),
        mends.stream().map(each -> new Mend(each.selection(), each.at().plus(by))).toList());
  }

  public List<Silence> silencesAt(Instant now) {
    return silences.stream().filter(silence -> silence.holds(now)).toList();
  }

  public @Nullable DisabledPort disabledOn(Link link) {
    return disabled.stream()
        .filter(each -> link.ends().anyMatch(each.port()::equals))
        .findFirst()
        .orElse(null);
  }
}
