package io.fabricbeans.jmx;

import org.jspecify.annotations.Nullable;

/** {@code fabricbeans:type=Hca,fabric=F,guid=G}. */
@Described("A host's adapter")
public interface HcaMXBean extends NodeAttributes {
  @Described("The first word of the name, or the last real one; null if there never was one")
  @Nullable String getHost();

  @Described("Whether this is the SHARP node built into a switch")
  boolean isAggregationNode();

  @Described("The version of its firmware, as last known")
  @Nullable String getFirmwareVersion();

  @Described("The PSID, which names the board that its firmware is made for")
  @Nullable String getPsid();
}
