/** A stretch of time summed up: availability, the worst cables and the busiest links. Internal. */
@NullMarked
package io.fabricbeans.queries.report;

import org.jspecify.annotations.NullMarked;
