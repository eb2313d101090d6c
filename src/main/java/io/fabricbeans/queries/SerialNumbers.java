package io.fabricbeans.queries;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.snapshot.baseline.Targets;
import io.fabricbeans.snapshot.physical.PhysicalTable;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Lets a serial number stand for its switch or cable. */
public final class SerialNumbers {
  private SerialNumbers() {}

  /**
   * The target itself, or if it names nothing, the switch or the links with that serial number. A
   * module with two ports has two.
   */
  public static String orTarget(Snapshot snapshot, String target) {
    try {
      new Targets(snapshot.inventory()).resolve(target);
      return target;
    } catch (IllegalArgumentException unknown) {
      String serial = target.strip();
      PhysicalTable table = snapshot.physical();
      Set<PortId> ports = new TreeSet<>();
      for (Guid guid : snapshot.inventory().baseline().nodes().keySet()) {
        if (serial.equalsIgnoreCase(table.node(guid).device().serialNumber())) {
          return guid.toString();
        }
        for (PortId port : snapshot.inventory().portsOf(guid)) {
          if (serial.equalsIgnoreCase(table.port(port).serialNumber())
              && Stream.ofNullable(snapshot.inventory().farEnd(port)).noneMatch(ports::contains)) {
            ports.add(port);
          }
        }
      }
      return ports.isEmpty()
          ? target
          : ports.stream()
              .map(port -> port.node() + ":" + port.number())
              .collect(Collectors.joining(","));
    }
  }
}
