package io.fabricbeans.health.partitions;

import io.fabricbeans.model.PKeyTable;

/**
 * What the baseline holds of the partitions of an adapter's port.
 *
 * @param table what the port must have at least
 * @param mayBeAlone whether it is no fault that its host can reach no other: an operator has said
 *     so, or the port has been lent to a tenant, and may be waiting for the next
 */
public record ExpectedKeys(PKeyTable table, boolean mayBeAlone) {}
