/** An InfiniBand subnet as a fabric source: discovery, counters, resets and traps over MADs. */
@NullMarked
package io.fabricbeans.infiniband;

import org.jspecify.annotations.NullMarked;
