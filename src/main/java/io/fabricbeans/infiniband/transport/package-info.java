/**
 * Moves MADs through one local port, within limits that keep the fabric's agents from being
 * flooded.
 */
@NullMarked
package io.fabricbeans.infiniband.transport;

import org.jspecify.annotations.NullMarked;
