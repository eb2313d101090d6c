package io.fabricbeans.jmx;

import org.jspecify.annotations.Nullable;

/** What switches, adapters and routers have in common. A node that vanishes keeps its bean. */
public interface NodeAttributes extends TrapAttributes {
  @Described("The name from the node-name-map, else the description")
  String getName();

  @Described("The description that the node gives of itself")
  String getDescription();

  @Described("The node GUID")
  String getGuid();

  @Described("The system image GUID, which the switches of one chassis share")
  String getSystemImageGuid();

  @Described("The rack and height from a cabling plan; null if none has placed the node")
  @Nullable String getLocation();

  @Described("The vendor's IEEE OUI")
  int getVendorId();

  @Described("The vendor's number for this model")
  int getDeviceId();

  @Described(value = "Physical ports", units = "ports")
  int getPortCount();

  @Described(
      value = "Ports on this fabric that are Active; null while unreachable",
      units = "ports")
  @Nullable Integer getActivePortCount();

  @Described("Whether the node answered when last asked")
  boolean isReachable();

  @Described("Takes the counters of all its ports back to 0, in the hardware too")
  String resetCounters();
}
