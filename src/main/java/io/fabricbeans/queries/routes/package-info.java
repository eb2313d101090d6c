/** Follows the switches' forwarding tables from one port to another. Internal. */
@NullMarked
package io.fabricbeans.queries.routes;

import org.jspecify.annotations.NullMarked;
