/** Paths through a topology: what they cost, and what lies behind a link. */
@NullMarked
package io.fabricbeans.snapshot.graph;

import org.jspecify.annotations.NullMarked;
