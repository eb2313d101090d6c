/**
 * Turns hardware readings into totals that only grow, rates, and the increase over the last hour.
 */
@NullMarked
package io.fabricbeans.snapshot.counters;

import org.jspecify.annotations.NullMarked;
