package io.fabricbeans.health;

import io.fabricbeans.model.Link;
import io.fabricbeans.model.PortId;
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
