/** The slow pass over the physical layer. */
@NullMarked
package io.fabricbeans.monitor.diagnostics;

import org.jspecify.annotations.NullMarked;
