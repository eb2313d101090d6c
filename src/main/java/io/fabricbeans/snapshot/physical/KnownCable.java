package io.fabricbeans.snapshot.physical;

import io.fabricbeans.model.CableIdentity;
import org.jspecify.annotations.Nullable;

/**
 * What outlives a port's link, and the daemon.
 *
 * @param inheritsErrors whether the port's bit errors may include those of a former cable
 */
public record KnownCable(@Nullable CableIdentity identity, boolean inheritsErrors) {
  public static final KnownCable NONE = new KnownCable(null, false);
}
