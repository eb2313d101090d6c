package io.fabricbeans.monitor;

import io.fabricbeans.monitor.operations.PortSwitch;
import java.util.List;

/**
 * When ports may be switched off.
 *
 * @param automatic whether a port over the trap threshold is disabled, or only reported
 * @param maxPorts how many ports the policy may hold disabled at once
 * @param protectedTargets nodes and ports whose links neither the policy nor an operator may
 *     disable
 */
public record DisablePolicy(boolean automatic, int maxPorts, List<String> protectedTargets)
    implements PortSwitch.Policy {
  public static final DisablePolicy DEFAULTS = new DisablePolicy(false, 8, List.of());

  public DisablePolicy {
    protectedTargets = List.copyOf(protectedTargets);
  }
}
