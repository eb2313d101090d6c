package io.fabricbeans.outputs.http.page;

import io.fabricbeans.health.Situation;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.LinkStatus;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.queries.gauges.FabricPort;
import io.fabricbeans.snapshot.baseline.Inventory;
import java.time.Instant;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A row of a node's ports.
 *
 * @param state null if the node cannot be reached
 * @param expected the rate that its link should have, only if it has less
 * @param peer the other end of the cable that is there or, unless {@code linked}, should be
 * @param errors the growth of its error counters in the last hour; null if they are not being read
 * @param peerErrors the same at the other end of its cable
 */
record PortView(
    int number,
    Marks.@Nullable Mark mark,
    @Nullable String state,
    @Nullable String physicalState,
    @Nullable String rate,
    @Nullable String expected,
    @Nullable Place peer,
    boolean linked,
    @Nullable Traffic sent,
    @Nullable Traffic received,
    @Nullable Double errors,
    @Nullable Double peerErrors) {
  static PortView of(Situation situation, Marks marks, PortId id) {
    Inventory inventory = situation.snapshot().inventory();
    Port port = inventory.topology().port(id);
    LinkStatus link = port == null ? null : port.link();
    PortId far = inventory.farEnd(id);
    FabricPort reading = new FabricPort(situation, id);
    return new PortView(
        id.number(),
        marks.worstOf(Stream.concat(Stream.of(id), Stream.ofNullable(far))),
        link == null ? null : link.state().toString(),
        link == null ? null : link.physicalState().toString(),
        link == null ? null : Objects.toString(link.rate(), null),
        port != null && inventory.degraded(port)
            ? String.valueOf(inventory.expectedRate(id))
            : null,
        far == null ? null : Place.of(far, inventory.names()),
        port != null && port.peer() != null,
        Traffic.sent(reading),
        Traffic.received(reading),
        errors(reading),
        far == null ? null : errors(new FabricPort(situation, far)));
  }

  private static @Nullable Double errors(FabricPort port) {
    Instant now = port.situation().now();
    return port.currentCounters()
        .map(
            counters ->
                Counter.ERRORS.stream().mapToDouble(each -> counters.window().sum(each, now)).sum())
        .orElse(null);
  }
}
