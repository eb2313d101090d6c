package io.fabricbeans.shell;

import io.fabricbeans.health.Snapshot;
import io.fabricbeans.health.Targets;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import io.fabricbeans.physical.PhysicalTable;

/** Lets a serial number stand for its switch or cable. */
public final class SerialNumbers {
  private SerialNumbers() {}

  /** The target itself, or if it names nothing, the switch or cable with that serial number. */
  public static String orTarget(Snapshot snapshot, String target) {
    try {
      new Targets(snapshot.inventory()).resolve(target);
      return target;
    } catch (IllegalArgumentException unknown) {
      String serial = target.strip();
      PhysicalTable table = snapshot.physical();
      for (Guid guid : snapshot.inventory().baseline().nodes().keySet()) {
        if (serial.equalsIgnoreCase(table.node(guid).device().serialNumber())) {
          return guid.toString();
        }
        for (PortId port : snapshot.inventory().portsOf(guid)) {
          if (serial.equalsIgnoreCase(table.port(port).serialNumber())) {
            return guid + ":" + port.number();
          }
        }
      }
      return target;
    }
  }
}
