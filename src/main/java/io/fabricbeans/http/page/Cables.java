package io.fabricbeans.http.page;

import io.fabricbeans.health.Situation;
import io.fabricbeans.health.Status;
import io.fabricbeans.jmx.gauges.FabricPort;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import java.util.Comparator;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Cables that the map draws as one line.
 *
 * @param count how many there should be; {@code missing} of them are not there
 * @param load the busiest one's busier direction in percent, or null if none is being read
 * @param port the port most worth a look, at the end from which the line starts
 */
record Cables(int count, int missing, Marks.@Nullable Mark mark, @Nullable Integer load, int port) {
  private static final Comparator<Cables> CONCERN =
      Comparator.comparing((Cables some) -> some.mark == null ? Status.OK : some.mark.status())
          .thenComparing(some -> some.missing > 0)
          .thenComparing(some -> Objects.requireNonNullElse(some.load, -1));

  static Cables one(Situation situation, Marks marks, PortId near, PortId far) {
    Port port = situation.snapshot().topology().port(near);
    boolean present = port != null && far.equals(port.peer());
    FabricPort reading = new FabricPort(situation, near);
    Integer load =
        Stream.of(Traffic.sent(reading), Traffic.received(reading))
            .filter(Objects::nonNull)
            .flatMap(traffic -> Stream.ofNullable(traffic.percent()))
            .max(Integer::compare)
            .orElse(null);
    return new Cables(
        1,
        present ? 0 : 1,
        marks.worstOf(Stream.of(near, far)),
        present ? load : null,
        near.number());
  }

  Cables plus(Cables other) {
    Cables worse = CONCERN.compare(other, this) > 0 ? other : this;
    Integer busiest = load == null || (other.load != null && other.load > load) ? other.load : load;
    return new Cables(
        count + other.count, missing + other.missing, worse.mark, busiest, worse.port);
  }
}
