package io.fabricbeans.queries.physical;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one port receives. The faults are those that {@code signal} finds at this end. */
public record SignalInfo(
    String port,
    @Nullable String peer,
    boolean linkUp,
    @Nullable String cableSerialNumber,
    @Nullable String fecMode,
    @Nullable Double rawBer,
    @Nullable Double effectiveBer,
    @Nullable Double symbolBer,
    @Nullable Double moduleTemperatureCelsius,
    @Nullable List<Double> rxPowerDbm,
    @Nullable List<Double> txPowerDbm,
    @Nullable String diagnosis,
    @Nullable String linkDownReason,
    @Nullable Long ageSeconds,
    List<String> faults) {}
