package io.fabricbeans.snapshot.physical;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.PortReading;
import io.fabricbeans.model.Readings;
import io.fabricbeans.model.Speed;
import io.fabricbeans.model.Topology;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A table that has taken readings in, and the cables that these showed to be new. */
public record PhysicalUpdate(PhysicalTable table, List<Replacement> replacements) {
  /** A new serial number in a port. A cable that tells it at both ends is one replacement. */
  public record Replacement(PortId port, String formerSerial, String serial) {}

  /**
   * Leaves out a reading that is older than the one held, or of a node that has gone since.
   *
   * @param farEnd the other end of a port's cable, also while its link is down
   */
  public static PhysicalUpdate of(
      PhysicalTable before,
      Readings readings,
      Topology topology,
      Function<PortId, @Nullable PortId> farEnd) {
    PhysicalTable.Draft draft = before.draft();
    readings
        .nodes()
        .forEach(
            (guid, reading) -> {
              Node node = topology.node(guid);
              NodeDiagnostics known = before.node(guid);
              if (node != null && !outdated(reading.takenAtMillis(), known.readAtMillis())) {
                draft.put(guid, known.next(reading, node.isSwitch()));
              }
            });
    Map<PortId, PortReading> ports = new TreeMap<>(readings.ports());
    List<Replacement> replacements = new ArrayList<>();
    // Both ends disown their errors before either takes its reading, which is then their start.
    Map<PortId, Replacement> seen = new TreeMap<>();
    ports
        .entrySet()
        .removeIf(
            each -> {
              PortDiagnostics known = before.port(each.getKey());
              PortReading reading = each.getValue();
              if (topology.node(each.getKey().node()) == null
                  || outdated(reading.takenAtMillis(), known.readAtMillis())) {
                return true;
              }
              if (known.replacedIn(reading)) {
                seen.put(
                    each.getKey(),
                    new Replacement(
                        each.getKey(),
                        requireNonNull(known.serialNumber()),
                        requireNonNull(requireNonNull(reading.cable()).serialNumber())));
              }
              return false;
            });
    seen.forEach(
        (port, replacement) -> {
          PortId far = farEnd.apply(port);
          if (far == null || !toldAt(far, replacement, before, replacements)) {
            replacements.add(replacement);
            draft.put(port, draft.port(port).recabled());
            if (far != null) {
              draft.put(far, draft.port(far).recabled());
            }
          }
        });
    ports.forEach(
        (port, reading) ->
            draft.put(port, draft.port(port).next(reading, speedOf(topology.port(port)))));
    return new PhysicalUpdate(draft.table(), replacements);
  }

  private static @Nullable Speed speedOf(@Nullable Port port) {
    LinkRate rate = port == null ? null : port.link().rate();
    return rate == null ? null : rate.speed();
  }

  private static boolean toldAt(
      PortId far, Replacement same, PhysicalTable before, List<Replacement> told) {
    PortDiagnostics there = before.port(far);
    return told.contains(new Replacement(far, same.formerSerial(), same.serial()))
        || (same.serial().equals(there.serialNumber())
            && same.formerSerial().equals(there.formerSerial()));
  }

  private static boolean outdated(long takenAtMillis, @Nullable Long heldMillis) {
    return heldMillis != null && takenAtMillis < heldMillis;
  }
}
