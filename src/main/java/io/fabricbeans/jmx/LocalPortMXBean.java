package io.fabricbeans.jmx;

import java.math.BigInteger;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@code fabricbeans:type=LocalPort,device=D,port=N}. */
@Described("A port of this host")
public interface LocalPortMXBean extends LinkAttributes {
  @Described("The adapter's device name")
  String getDevice();

  @Described("The port's number on the adapter")
  int getPort();

  @Described("InfiniBand, Omni-Path or Ethernet")
  @Nullable String getTechnology();

  @Described("The adapter's firmware version")
  @Nullable String getFirmware();

  @Described("The adapter's node GUID")
  @Nullable String getNodeGuid();

  @Described("The fabric that this port is on; null if it is on none that is watched")
  @Nullable String getFabric();

  @Described("Whether no fabric is watched through this port")
  boolean isSkipped();

  @Described("Why no fabric is watched through this port; null if one can be")
  @Nullable String getSkipReason();

  @Described("The driver's own counters from hw_counters in sysfs; one that cannot be read is null")
  @Nullable Map<String, @Nullable BigInteger> getHwCounters();
}
