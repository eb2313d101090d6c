package io.fabricbeans.health;

import io.fabricbeans.model.Link;
import io.fabricbeans.model.PortId;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What operators and policies have decreed, and is still in force. */
public record Orders(List<Silence> silences, List<DisabledPort> disabled) {
  public static final Orders NONE = new Orders(List.of(), List.of());

  /** A switch port that we switched off. It is listed until an operator enables it. */
  public record DisabledPort(PortId port, Instant at, String who, boolean byPolicy) {}

  public Orders {
    silences = List.copyOf(silences);
    disabled = List.copyOf(disabled);
  }

  /** The same orders, with every time moved. */
  public Orders shifted(Duration by) {
    return new Orders(
        silences.stream().map(each -> each.shifted(by)).toList(),
        disabled.stream()
            .map(
                each ->
                    new DisabledPort(each.port(), each.at().plus(by), each.who(), each.byPolicy()))
            .toList());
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
