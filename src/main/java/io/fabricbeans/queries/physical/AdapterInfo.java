package io.fabricbeans.queries.physical;

import org.jspecify.annotations.Nullable;

/** An adapter, for an asset register. */
public record AdapterInfo(
    String name,
    String guid,
    boolean reachable,
    @Nullable String host,
    int deviceId,
    @Nullable String firmwareVersion,
    @Nullable String psid) {}
