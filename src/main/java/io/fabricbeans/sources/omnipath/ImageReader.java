package io.fabricbeans.sources.omnipath;

import io.fabricbeans.model.CounterImage;
import io.fabricbeans.model.CounterSample;
import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.PortId;
import io.fabricbeans.sources.omnipath.records.CountersRecord;
import io.fabricbeans.sources.omnipath.records.ImageRecord;
import io.fabricbeans.sources.omnipath.records.MadStatus;
import io.fabricbeans.sources.omnipath.records.Struct;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Copies counters out of the performance manager's newest image, which it freezes meanwhile. */
final class ImageReader {
  /** The manager drops a frozen image after a minute. */
  private static final Duration RENEW_AFTER = Duration.ofSeconds(20);

  private static final String STALLED =
      "the performance manager makes no new image of the counters: check that its sweeps run";

  /** The ports that the image has something on. */
  record Copy(
      CounterImage image, Map<PortId, CounterSample> samples, Map<PortId, Integer> qualities) {}

  private final ManagerSession session;
  private final InstantSource clock;
  private final LidMoves moves;
  private final ImageClock imageClock = new ImageClock();

  ImageReader(ManagerSession session, InstantSource clock, LidMoves moves) {
    this.session = session;
    this.clock = clock;
    this.moves = moves;
  }

  /** Reads these ports, given with their LIDs, unless {@code last} is of the newest image. */
  Copy read(Map<PortId, Integer> ports, @Nullable Copy last) throws FabricException {
    try {
      Instant newest = imageClock.takenAt(session.image(ImageRecord.LIVE), clock.instant());
      if (imageClock.overdue(newest, clock.instant())) {
        return nothing(STALLED + ", and its clock");
      }
      if (last != null && newest.equals(last.image().takenAt())) {
        return last;
      }
      long frozen = session.freeze();
      try {
        return copy(frozen, ports);
      } finally {
        release(frozen);
      }
    } catch (DeclinedException e) {
      return nothing(
          "the performance manager gives no counters (" + e.getMessage() + "): check that it runs");
    }
  }

  private Copy copy(long frozen, Map<PortId, Integer> ports)
      throws FabricException, DeclinedException {
    Instant renewed = clock.instant();
    Instant takenAt = imageClock.takenAt(session.image(frozen), clock.instant());
    Map<PortId, CounterSample> samples = new HashMap<>();
    Map<PortId, Integer> qualities = new HashMap<>();
    for (Map.Entry<PortId, Integer> port : ports.entrySet()) {
      if (renewed.plus(RENEW_AFTER).isBefore(clock.instant())) {
        session.renew(frozen);
        renewed = clock.instant();
      }
      Struct counters =
          moves.settled(port.getValue(), takenAt)
              ? counters(frozen, port.getValue(), port.getKey().number())
              : null;
      if (counters != null) {
        samples.put(port.getKey(), CountersRecord.sample(counters, takenAt));
        qualities.put(port.getKey(), counters.get(CountersRecord.LINK_QUALITY));
      }
    }
    qualities.values().removeIf(quality -> quality == 0);
    String why =
        samples.isEmpty()
            ? "the performance manager's image holds none of the ports: check its log"
            : STALLED;
    return new Copy(new CounterImage(takenAt, imageClock.interval(), why), samples, qualities);
  }

  private @Nullable Struct counters(long frozen, int lid, int port)
      throws FabricException, DeclinedException {
    Struct counters;
    try {
      counters = session.counters(frozen, lid, port);
    } catch (DeclinedException e) {
      if (MadStatus.ofOnePort(e.status())) {
        return null;
      }
      throw e;
    }
    if (counters.get(CountersRecord.LID) != lid || counters.get(CountersRecord.PORT) != port) {
      throw new FabricException(
          session.label() + " answered with another port's counters; connecting anew");
    }
    return counters;
  }

  /** Few images may be frozen at once, and other tools need them too. */
  private void release(long frozen) {
    try {
      session.release(frozen);
    } catch (DeclinedException | FabricException e) {
      System.getLogger(ImageReader.class.getName())
          .log(Level.DEBUG, "an image stays frozen until its lease ends", e);
    }
  }

  private Copy nothing(String why) {
    return new Copy(new CounterImage(null, imageClock.interval(), why), Map.of(), Map.of());
  }
}
