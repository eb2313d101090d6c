package io.fabricbeans.queries.physical;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A switch, for an asset register. The faults are those that {@code hardware} finds in it. */
public record SwitchInfo(
    String name,
    String guid,
    boolean reachable,
    @Nullable String partNumber,
    @Nullable String serialNumber,
    @Nullable String firmwareVersion,
    @Nullable String psid,
    @Nullable Long uptimeSeconds,
    @Nullable Double temperatureCelsius,
    @Nullable List<Integer> fanRpm,
    @Nullable List<PowerSupply> powerSupplies,
    @Nullable Long ageSeconds,
    List<String> faults) {}
