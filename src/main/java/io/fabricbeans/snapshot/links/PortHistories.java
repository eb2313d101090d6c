package io.fabricbeans.snapshot.links;

import io.fabricbeans.model.PortId;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The history of each port to which something has happened. After a cluster-wide reboot that is
 * every port, so those at rest are set aside, in a map that sweeps share and do not walk.
 */
public final class PortHistories {
  /** Setting ports aside copies all that are at rest, so it waits for this many. */
  private static final int SET_ASIDE_TOGETHER = 256;

  private final Map<PortId, PortHistory> recent;
  private final Map<PortId, PortHistory> atRest;

  public PortHistories(Map<PortId, PortHistory> ports) {
    this(ports, Map.of());
  }

  private PortHistories(Map<PortId, PortHistory> recent, Map<PortId, PortHistory> atRest) {
    this.recent = Collections.unmodifiableMap(recent);
    this.atRest = atRest;
  }

  public @Nullable PortHistory get(PortId port) {
    PortHistory history = recent.get(port);
    return history != null ? history : atRest.get(port);
  }

  /** At least the ports that changed in the last hour, or have drops yet to be counted. */
  public Map<PortId, PortHistory> recent() {
    return recent;
  }

  /** A copy of them all. */
  public Map<PortId, PortHistory> all() {
    Map<PortId, PortHistory> all = new HashMap<>(atRest);
    all.putAll(recent);
    return all;
  }

  /** The ports that may have another history here than there. */
  @SuppressWarnings("ReferenceEquality") // comparing what is at rest is the cost to be avoided
  public Set<PortId> mayDifferFrom(PortHistories other) {
    boolean shared = atRest == other.atRest;
    Set<PortId> ports = new HashSet<>((shared ? recent : all()).keySet());
    ports.addAll((shared ? other.recent : other.all()).keySet());
    return ports;
  }

  PortHistories with(Map<PortId, PortHistory> changed) {
    if (changed.isEmpty()) {
      return this;
    }
    Map<PortId, PortHistory> next = new HashMap<>(recent);
    next.putAll(changed);
    return new PortHistories(next, atRest);
  }

  PortHistories aged(Instant now) {
    if (recent.values().stream().filter(each -> each.atRest(now)).count() < SET_ASIDE_TOGETHER) {
      return this;
    }
    Map<PortId, PortHistory> stillRecent = new HashMap<>();
    Map<PortId, PortHistory> resting = new HashMap<>(atRest);
    recent.forEach((id, each) -> (each.atRest(now) ? resting : stillRecent).put(id, each));
    return new PortHistories(stillRecent, resting);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other
        || (other instanceof PortHistories that
            && mayDifferFrom(that).stream().allMatch(id -> Objects.equals(get(id), that.get(id))));
  }

  @Override
  public int hashCode() {
    return all().hashCode();
  }

  @Override
  public String toString() {
    return all().toString();
  }
}
