/**
 * A made-up InfiniBand subnet that answers real MAD bytes, and the faults that can be put into it.
 */
@NullMarked
package io.fabricbeans.infiniband.sim;

import org.jspecify.annotations.NullMarked;
