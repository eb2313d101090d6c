package io.fabricbeans.health;

import io.fabricbeans.model.Link;
import io.fabricbeans.model.PortId;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What operators and policies have decreed, and is still in force.
 *
 * @param enabled when we switched on ports that had no link straight away; not stored
 */
public record Orders(
    List<Silence> silences, List<DisabledPort> disabled, Map<PortId, Instant> enabled) {
  public static final Orders NONE = new Orders(List.of(), List.of());

  /** A switch port that we switched off. It is listed until an operator enables it. */
  public record DisabledPort(PortId port, Instant at, String who, boolean byPolicy) {}

  public Orders {
    silences = List.copyOf(silences);
    disabled = List.copyOf(disabled);
    enabled = Map.copyOf(enabled);
  }

  public Orders(List<Silence> silences, List<DisabledPort> disabled) {
    this(silences, disabled, Map.of());
  }

  public Orders withSilences(List<Silence> now) {
    return new Orders(now, disabled, enabled);
  }

  public Orders withDisabled(List<DisabledPort> now) {
    return new Orders(silences, now, enabled);
  }

  public Orders withEnabled(PortId port, Instant at) {
    Map<PortId, Instant> more = new HashMap<>(enabled);
    more.put(port, at);
    return new Orders(silences, disabled, more);
  }

  /** The same orders, with every time moved. */
  public Orders shifted(Duration by) {
    return new Orders(
        silences.stream().map(each -> each.shifted(by)).toList(),
        disabled.stream()
            .map(
                each ->
                    new DisabledPort(each.port(), each.at().plus(by), each.who(), each.byPolicy()))
            .toList(),
        enabled.entrySet().stream()
            .collect(Collectors.toMap(Map.Entry::getKey, each -> each.getValue().plus(by))));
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
