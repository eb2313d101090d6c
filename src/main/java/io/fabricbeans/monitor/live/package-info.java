/** A fabric's current snapshot, its open findings and its events. */
@NullMarked
package io.fabricbeans.monitor.live;

import org.jspecify.annotations.NullMarked;
