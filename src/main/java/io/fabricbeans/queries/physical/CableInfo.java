package io.fabricbeans.queries.physical;

import org.jspecify.annotations.Nullable;

/** A cable, or a module in {@code port} that has a serial number of its own. */
public record CableInfo(
    String port,
    @Nullable String peer,
    boolean linkUp,
    @Nullable String vendor,
    @Nullable String partNumber,
    @Nullable String serialNumber,
    @Nullable String type,
    @Nullable Double lengthMeters) {}
