/** Decides when to read a fabric, and works what was read into its snapshot. */
@NullMarked
package io.fabricbeans.monitor.sweeps;

import org.jspecify.annotations.NullMarked;
