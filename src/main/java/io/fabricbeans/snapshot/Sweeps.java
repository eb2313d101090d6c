package io.fabricbeans.snapshot;

import io.fabricbeans.model.CounterImage;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Survey;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * When and how the fabric was last read. Times are null until that first happens.
 *
 * @param watchedSince when this daemon took the fabric up
 * @param polledAt the end of the last poll or discovery
 * @param countersAt the same, but only of those that could read counters; or when their image was
 *     made
 * @param read how many ports of links that sweep read the counters of
 * @param unread Active ports whose counters it could not read
 * @param failure why the fabric cannot be read now, or null if it can
 * @param image what the last poll copied the counters from, if not from the ports themselves
 * @param lossy nodes that answer, but lose many requests
 * @param file where all this was read from, or null if from the fabric itself
 */
public record Sweeps(
    Instant watchedSince,
    long count,
    @Nullable Instant discoveredAt,
    @Nullable Instant polledAt,
    @Nullable Instant countersAt,
    @Nullable Duration discoveryTook,
    @Nullable Duration pollTook,
    long lastMads,
    int read,
    Set<PortId> unread,
    @Nullable String failure,
    @Nullable CounterImage image,
    Set<Guid> lossy,
    @Nullable FileOrigin file) {

  /** The three ways of reading a fabric. */
  public enum Kind {
    DISCOVERY,
    POLL,
    REFRESH
  }

  public static Sweeps none(Instant now) {
    return new Sweeps(
        now, 0, null, null, null, null, null, 0, 0, Set.of(), null, null, Set.of(), null);
  }

  public Sweeps after(Kind kind, Survey survey, Duration took, Instant now) {
    if (kind == Kind.REFRESH) {
      return new Sweeps(
          watchedSince,
          count + 1,
          discoveredAt,
          polledAt,
          countersAt,
          discoveryTook,
          pollTook,
          survey.mads(),
          read,
          unread,
          null,
          image,
          survey.lossy(),
          file);
    }
    boolean discovery = kind == Kind.DISCOVERY;
    int read = 0;
    Set<PortId> missed = new HashSet<>();
    for (Node node : survey.topology().nodes().values()) {
      for (Port port : node.ports()) {
        if (port.peer() != null && survey.samples().containsKey(port.id())) {
          read++;
        } else if (port.peer() != null && port.link().active()) {
          missed.add(port.id());
        }
      }
    }
    return new Sweeps(
        watchedSince,
        count + 1,
        discovery ? now : discoveredAt,
        now,
        survey.samples().isEmpty()
            ? countersAt
            : survey.image() == null ? now : survey.image().takenAt(),
        discovery ? took : discoveryTook,
        discovery ? pollTook : took,
        survey.mads(),
        read,
        Set.copyOf(missed),
        null,
        survey.image(),
        survey.lossy(),
        file);
  }

  public Sweeps failed(String why) {
    return new Sweeps(
        watchedSince,
        count,
        discoveredAt,
        polledAt,
        countersAt,
        discoveryTook,
        pollTook,
        lastMads,
        read,
        unread,
        why,
        image,
        lossy,
        file);
  }

  public Sweeps from(@Nullable FileOrigin origin) {
    return new Sweeps(
        watchedSince,
        count,
        discoveredAt,
        polledAt,
        countersAt,
        discoveryTook,
        pollTook,
        lastMads,
        read,
        unread,
        failure,
        image,
        lossy,
        origin);
  }

  /** Whether this is from a file that does not hold that part. */
  public boolean lacks(FileOrigin.Part part) {
    return file != null && file.lacks().contains(part);
  }
}
