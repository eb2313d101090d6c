/** Pure functions from a snapshot, its baseline and thresholds to findings. */
@NullMarked
package io.fabricbeans.health;

import org.jspecify.annotations.NullMarked;
