package io.fabricbeans.health.alerts;

import java.time.Instant;

/**
 * How an open finding stands now.
 *
 * @param settlesAt by the steady clock, when it has stood so for long enough to be told of again
 */
public record Standing(AlertFacts.Member member, Instant settlesAt) {
  public boolean settled(Instant now) {
    return !now.isBefore(settlesAt);
  }
}
