package io.fabricbeans.model;

import org.jspecify.annotations.Nullable;

/**
 * A trap. It never holds a key, though the packet may.
 *
 * @param number the trap's number, or a vendor trap's device ID
 * @param lid of the node that the trap is about, which for a security trap is the one that reports
 *     it. Null if the trap names none: traps 64 and 65 give {@code portGuid} instead.
 * @param port the port of that node, if the trap names one
 */
public record Notice(
    TrapKind kind,
    int number,
    @Nullable Lid lid,
    @Nullable Integer port,
    @Nullable Guid portGuid) {}
