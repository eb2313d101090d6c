/**
 * What the switches' forwarding tables amount to: where routes end, and how they load the cables.
 */
@NullMarked
package io.fabricbeans.snapshot.routing;

import org.jspecify.annotations.NullMarked;
