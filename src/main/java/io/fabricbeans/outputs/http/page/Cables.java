package io.fabricbeans.outputs.http.page;

import io.fabricbeans.health.Situation;
import io.fabricbeans.health.Status;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.queries.gauges.FabricPort;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Cables that the map draws as one line. Each port is at the end from which the line starts.
 *
 * @param count how many there should be
 * @param missing the ports of those that are not there
 * @param port the one with the worst fault
 * @param figure the highest of them, or null if none is being read
 */
record Cables(
    int count,
    List<Integer> missing,
    Marks.@Nullable Mark mark,
    int port,
    @Nullable Figure figure) {
  private static final Comparator<Cables> CONCERN =
      Comparator.comparing((Cables some) -> some.mark == null ? Status.OK : some.mark.status())
          .thenComparing(some -> !some.missing.isEmpty());

  /** A cable's load in percent or its raw bit error rate, whichever end has more. */
  record Figure(double value, int port) {}

  static Cables one(Situation situation, Marks marks, MapMode mode, PortId near, PortId far) {
    Port port = situation.snapshot().topology().port(near);
    boolean present = port != null && far.equals(port.peer());
    Figure figure =
        Stream.of(near, far)
            .filter(end -> present)
            .flatMap(end -> Stream.ofNullable(mode.figureOf(new FabricPort(situation, end))))
            .max(Double::compare)
            .map(value -> new Figure(value, near.number()))
            .orElse(null);
    return new Cables(
        1,
        present ? List.of() : List.of(near.number()),
        marks.worstOf(Stream.of(near, far)),
        near.number(),
        figure);
  }

  boolean anyPresent() {
    return missing.size() < count;
  }

  Cables plus(Cables other) {
    Cables worse = CONCERN.compare(other, this) > 0 ? other : this;
    Figure highest =
        figure == null || (other.figure != null && other.figure.value > figure.value)
            ? other.figure
            : figure;
    return new Cables(
        count + other.count,
        Stream.concat(missing.stream(), other.missing.stream()).toList(),
        worse.mark,
        worse.port,
        highest);
  }
}
