package io.fabricbeans.health;

import java.time.Instant;

/** An operator's word that findings about part of the fabric are expected for a while. */
public record Silence(
    String target, Selection selection, String reason, String who, Instant until) {
  public boolean holds(Instant now) {
    return now.isBefore(until);
  }
}
