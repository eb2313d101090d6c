package io.fabricbeans.jmx;

import java.util.List;
import java.util.Map;

/** {@code fabricbeans:type=Traps,fabric=F}. Its counts start with the daemon. */
@Described("The traps of one subnet")
public interface TrapsMXBean {
  @Described("Each source of traps with its state, and what none of them can see")
  List<String> getSources();

  @Described("Whether a working source can deliver traps 129 to 131, which name a port")
  boolean isPortTrapsVisible();

  @Described(
      value = "Traps received, each once however many sources delivered it",
      units = "traps",
      counter = true)
  long getReceived();

  @Described(value = "Traps that were counted but not logged", units = "traps", counter = true)
  long getSuppressed();

  @Described(
      value = "Traps and notifications lost to a full queue",
      units = "traps",
      counter = true)
  long getDropped();

  @Described(value = "Traps that could be tied to no known node", units = "traps", counter = true)
  long getUnattributed();

  @Described("Traps received, for each kind")
  Map<String, Long> getCountsByKind();

  @Described("The ten ports with the most traps, most first")
  List<String> getNoisiestPorts();

  @Described("The ports that are over the trap threshold")
  List<String> getPortsOverThreshold();

  @Described("The ports that fabricbeans disabled and nobody has enabled yet, one line each")
  List<String> getDisabledPorts();
}
