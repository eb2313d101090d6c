package io.fabricbeans.snapshot.physical;

import io.fabricbeans.model.CableIdentity;
import org.jspecify.annotations.Nullable;

/**
 * What is stored about a port's cable, and kept while the link is down.
 *
 * @param inheritsErrors whether the port's bit errors may include those of a former cable
 */
public record KnownCable(@Nullable CableIdentity identity, boolean inheritsErrors) {
  public static final KnownCable NONE = new KnownCable(null, false);
}
