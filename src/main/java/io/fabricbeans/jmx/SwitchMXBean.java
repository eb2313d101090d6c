package io.fabricbeans.jmx;

import io.fabricbeans.queries.physical.PowerSupply;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code fabricbeans:type=Switch,fabric=F,guid=G}. */
@Described("A switch")
public interface SwitchMXBean extends NodeAttributes {
  @Described("The switch's LID; null while it has none or is unreachable")
  @Nullable Integer getLid();

  @Described("The version of its firmware, as last known")
  @Nullable String getFirmwareVersion();

  @Described("The PSID, which names the board that its firmware is made for")
  @Nullable String getPsid();

  @Described("The switch's serial number, as last known")
  @Nullable String getSerialNumber();

  @Described("The switch's part number, as last known")
  @Nullable String getPartNumber();

  @Described("Each bay for a power supply; none is present in a switch that its chassis powers")
  @Nullable List<PowerSupply> getPowerSupplies();
}
