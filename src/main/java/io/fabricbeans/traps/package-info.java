/** Trap statistics: what is counted, what is logged, and which ports are over the threshold. */
@NullMarked
package io.fabricbeans.traps;

import org.jspecify.annotations.NullMarked;
