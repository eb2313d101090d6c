package io.fabricbeans.jmx;

import org.jspecify.annotations.Nullable;

/** {@code fabricbeans:type=Switch,fabric=F,guid=G}. */
@Described("A switch")
public interface SwitchMXBean extends NodeAttributes {
  @Described("The switch's LID; null while it has none or is unreachable")
  @Nullable Integer getLid();
}
