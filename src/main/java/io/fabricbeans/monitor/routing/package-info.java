/** The pass that reads forwarding and P_Key tables into the snapshot. Internal. */
@NullMarked
package io.fabricbeans.monitor.routing;

import org.jspecify.annotations.NullMarked;
