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
  default @Nullable String getFirmwareVersion() {
    return null;
  }

  @Described("The PSID, which names the board that its firmware is made for")
  default @Nullable String getPsid() {
    return null;
  }

  @Described("The switch's serial number, as last known")
  default @Nullable String getSerialNumber() {
    return null;
  }

  @Described("The switch's part number, as last known")
  default @Nullable String getPartNumber() {
    return null;
  }

  @Described("Each bay for a power supply; none is present in a switch that its chassis powers")
  default @Nullable List<PowerSupply> getPowerSupplies() {
    return null;
  }
}
