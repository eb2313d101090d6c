/** Findings as data, and their life: tracked, silenced, grouped, worded and announced. */
@NullMarked
package io.fabricbeans.health.findings;

import org.jspecify.annotations.NullMarked;
