package io.fabricbeans.model;

import org.jspecify.annotations.Nullable;

/**
 * The forwarding tables of one switch.
 *
 * @param linear whole: a switch of which a block is missing counts as unread
 * @param multicast null if it was not read
 * @param adaptive whether the switch may also send by other ports than {@code linear} names
 */
public record SwitchTables(
    LinearTable linear, @Nullable MulticastTable multicast, boolean adaptive) {}
