/** Which hosts their partitions let talk, and what the baseline expects of each port. */
@NullMarked
package io.fabricbeans.health.partitions;

import org.jspecify.annotations.NullMarked;
