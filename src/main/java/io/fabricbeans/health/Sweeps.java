package io.fabricbeans.health;

import io.fabricbeans.model.CounterImage;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Survey;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * When and how the fabric was last read. Times are null until that first happens.
 *
 * @param watchedSince when this daemon took the fabric up
 * @param polledAt the end of the last poll or discovery
 * @param countersAt the same, but only of those that could read counters; or when their image was
 *     made
 * @param unread Active ports whose counters that sweep could not read
 * @param failure why the fabric cannot be read now, or null if it can
 * @param image what the last poll copied the counters from, if not from the ports themselves
 * @param lossy nodes that answer, but lose many requests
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
    Set<PortId> unread,
    @Nullable String failure,
    @Nullable CounterImage image,
    Set<Guid> lossy) {

  /** With no lossy node. */
  @SuppressWarnings("checkstyle:ParameterNumber")
  public Sweeps(
      Instant watchedSince,
      long count,
      @Nullable Instant discoveredAt,
      @Nullable Instant polledAt,
      @Nullable Instant countersAt,
      @Nullable Duration discoveryTook,
      @Nullable Duration pollTook,
      long lastMads,
      Set<PortId> unread,
      @Nullable String failure,
      @Nullable CounterImage image) {
    this(
        watchedSince,
        count,
        discoveredAt,
        polledAt,
        countersAt,
        discoveryTook,
        pollTook,
        lastMads,
        unread,
        failure,
        image,
        Set.of());
  }

  /** The three ways of reading a fabric. */
  public enum Kind {
    DISCOVERY,
    POLL,
    REFRESH
  }

  public static Sweeps none(Instant now) {
    return new Sweeps(now, 0, null, null, null, null, null, 0, Set.of(), null, null);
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
          unread,
          null,
          image,
          survey.lossy());
    }
    boolean discovery = kind == Kind.DISCOVERY;
    Set<PortId> missed =
        survey
            .topology()
            .ports()
            .filter(
                port ->
                    port.peer() != null
                        && port.link().active()
                        && !survey.samples().containsKey(port.id()))
            .map(Port::id)
            .collect(Collectors.toUnmodifiableSet());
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
        missed,
        null,
        survey.image(),
        survey.lossy());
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
        unread,
        why,
        image,
        lossy);
  }
}
