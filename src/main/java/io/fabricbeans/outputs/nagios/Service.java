package io.fabricbeans.outputs.nagios;

import org.jspecify.annotations.Nullable;

/**
 * A service as Nagios and Icinga know it, with the check behind it.
 *
 * @param fabric the one fabric that it covers, or null for all
 * @param node for the {@code node} check, the host to judge; else null
 */
public record Service(
    String host, String name, String check, @Nullable String fabric, @Nullable String node) {
  @Override
  public String toString() {
    return name + " on " + host;
  }
}
