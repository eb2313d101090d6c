package io.fabricbeans.health;

import io.fabricbeans.model.PortId;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A finding that has opened and not yet closed, as its last event told of it.
 *
 * @param key what makes it the same finding, however its words and its kind change
 * @param subject the port or node that it is chiefly about, or null for the whole fabric
 */
public record OpenFinding(
    String key,
    String check,
    @Nullable PortId subject,
    Status status,
    String text,
    Instant since,
    boolean silenced) {
  public OpenFinding shifted(Duration by) {
    return new OpenFinding(key, check, subject, status, text, since.plus(by), silenced);
  }
}
