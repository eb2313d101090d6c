package io.fabricbeans.snapshot.physical;

import io.fabricbeans.model.Node;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Topology;
import java.util.Set;
import java.util.function.IntPredicate;

/**
 * How many ends of the cables that are up have given their bit error rates.
 *
 * @param switchPorts those of {@code ports} that belong to switches
 */
public record SignalCoverage(int ports, int measured, int switchPorts, int measuredSwitchPorts) {
  public static SignalCoverage of(PhysicalTable table, Topology topology) {
    Set<PortId> internal = topology.sharpPorts();
    int ports = 0;
    int measured = 0;
    int switchPorts = 0;
    int measuredSwitchPorts = 0;
    for (Node node : topology.nodes().values()) {
      IntPredicate hasRates = table.portsWithRates(node.guid());
      for (Port port : node.ports()) {
        if (port.link().up() && !internal.contains(port.id())) {
          int told = hasRates.test(port.id().number()) ? 1 : 0;
          ports++;
          measured += told;
          switchPorts += node.isSwitch() ? 1 : 0;
          measuredSwitchPorts += node.isSwitch() ? told : 0;
        }
      }
    }
    return new SignalCoverage(ports, measured, switchPorts, measuredSwitchPorts);
  }
}
