/** Follows OpenSM's log, the only place where all of an InfiniBand subnet's traps show. */
@NullMarked
package io.fabricbeans.sources.opensm;

import org.jspecify.annotations.NullMarked;
