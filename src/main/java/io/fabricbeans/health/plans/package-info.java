/** Matches an installer's sheet to a fabric, and tells where they differ. Pure logic. Internal. */
@NullMarked
package io.fabricbeans.health.plans;

import org.jspecify.annotations.NullMarked;
