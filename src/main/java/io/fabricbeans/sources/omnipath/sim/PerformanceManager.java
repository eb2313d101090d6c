package io.fabricbeans.sources.omnipath.sim;

import io.fabricbeans.model.Port;
import io.fabricbeans.sources.omnipath.records.CountersRecord;
import io.fabricbeans.sources.omnipath.records.Frame;
import io.fabricbeans.sources.omnipath.records.ImageRecord;
import io.fabricbeans.sources.omnipath.records.MadStatus;
import io.fabricbeans.sources.omnipath.records.Struct;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes images of a simulated fabric's counters when told to, and answers from them. */
public final class PerformanceManager {
  private static final int MOST_FROZEN = 5;

  private record Place(int lid, int port) {}

  /** A port that was silent has a place but no counters. */
  private record Image(Instant start, Set<Place> places, Map<Place, Struct> counters) {}

  private final SimulatedFabric fabric;
  private final Duration interval;
  private final Map<Long, Image> frozen = new HashMap<>();

  /** What the hardware held when the running totals were last cleared. */
  private final Map<Place, Struct> cleared = new HashMap<>();

  private @Nullable Image live;
  private long freezes;

  PerformanceManager(SimulatedFabric fabric, Duration interval) {
    this.fabric = fabric;
    this.interval = interval;
  }

  /** Makes a new image, at this time of the manager's own clock. */
  public synchronized void sweep(Instant start) {
    Image image = new Image(start, new HashSet<>(), new HashMap<>());
    synchronized (fabric) {
      fabric.nodes().stream()
          .flatMap(node -> fabric.linked(node).stream())
          .forEach(port -> read(port, image));
    }
    live = image;
  }

  /** How many images clients have frozen and not released. */
  public synchronized int frozenImages() {
    return frozen.size();
  }

  synchronized Frame answer(Frame request) {
    if (live == null) {
      return request.refusal(MadStatus.PA_UNAVAILABLE);
    }
    // A request that is too short reads as if zeroes followed.
    byte[] padded = Arrays.copyOf(request.payload().toBytes(), CountersRecord.SIZE);
    Struct asked = Struct.ofSize(padded.length).put(0, padded);
    Place place = new Place(asked.get(CountersRecord.LID), asked.get(CountersRecord.PORT));
    return switch (request.attribute()) {
      case CountersRecord.ATTRIBUTE -> counters(request, asked, place);
      case CountersRecord.CLEAR -> clear(request, asked, place, live.counters().get(place));
      case ImageRecord.ATTRIBUTE, ImageRecord.FREEZE, ImageRecord.RENEW, ImageRecord.RELEASE ->
          aboutImage(request, asked.getLong(ImageRecord.NUMBER));
      default -> request.refusal(MadStatus.UNSUPPORTED);
    };
  }

  private void read(Port port, Image image) {
    PortCondition condition = fabric.condition(port.id());
    Place place = new Place(fabric.lid(port), port.id().number());
    image.places().add(place);
    if (!condition.silent) {
      image
          .counters()
          .put(
              place,
              copy(condition.counters)
                  .set(CountersRecord.LID, place.lid())
                  .set(CountersRecord.PORT, place.port())
                  .set(CountersRecord.LINK_QUALITY, condition.quality));
    }
  }

  private Frame aboutImage(Frame request, long number) {
    Image image = image(number);
    if (image == null
        || (request.attribute() == ImageRecord.FREEZE && frozen.size() == MOST_FROZEN)) {
      return request.refusal(MadStatus.NO_IMAGE);
    }
    Struct info =
        Struct.ofSize(ImageRecord.SIZE)
            .set(ImageRecord.NUMBER, number)
            .set(ImageRecord.SWEEP_START, image.start().getEpochSecond())
            .set(ImageRecord.INTERVAL_SECONDS, interval.toSeconds());
    if (request.attribute() == ImageRecord.FREEZE) {
      freezes++;
      frozen.put(freezes, image);
      info.set(ImageRecord.NUMBER, freezes);
    } else if (request.attribute() == ImageRecord.RELEASE) {
      frozen.remove(number);
    }
    return request.reply(
        List.of(
            request.attribute() == ImageRecord.ATTRIBUTE
                ? info
                : info.part(0, ImageRecord.ID_SIZE)));
  }

  private Frame counters(Frame request, Struct asked, Place place) {
    Image image = image(asked.getLong(CountersRecord.IMAGE));
    if (image == null) {
      return request.refusal(MadStatus.NO_IMAGE);
    }
    Struct held = image.counters().get(place);
    if (held == null) {
      return request.refusal(
          image.places().contains(place) ? MadStatus.PORT_SILENT : MadStatus.NO_PORT);
    }
    Struct answer =
        copy(held)
            .set(CountersRecord.IMAGE, asked.getLong(CountersRecord.IMAGE))
            .set(CountersRecord.RUNNING_TOTALS, asked.get(CountersRecord.RUNNING_TOTALS));
    Struct zero = cleared.get(place);
    if (zero != null && asked.get(CountersRecord.RUNNING_TOTALS) == 1) {
      CountersRecord.LAYOUT.counters().stream()
          .map(CountersRecord::field)
          .forEach(field -> answer.set(field, held.getLong(field) - zero.getLong(field)));
    }
    return request.reply(List.of(answer));
  }

  private Frame clear(Frame request, Struct asked, Place place, @Nullable Struct held) {
    int mask = asked.get(CountersRecord.CLEAR_MASK);
    if (mask == 0 || held == null) {
      return request.refusal(mask == 0 ? MadStatus.BAD_PARAMETER : MadStatus.NO_PORT);
    }
    Struct zero = cleared.computeIfAbsent(place, unused -> Struct.ofSize(CountersRecord.SIZE));
    CountersRecord.LAYOUT.counters().stream()
        .filter(counter -> (CountersRecord.clearMask(Set.of(counter)) & mask) != 0)
        .map(CountersRecord::field)
        .forEach(field -> zero.set(field, held.getLong(field)));
    return request.reply(List.of(asked.part(0, CountersRecord.CLEAR_SIZE)));
  }

  private @Nullable Image image(long number) {
    return number == ImageRecord.LIVE ? live : frozen.get(number);
  }

  private static Struct copy(Struct counters) {
    return Struct.ofSize(counters.size()).put(0, counters.toBytes());
  }
}
