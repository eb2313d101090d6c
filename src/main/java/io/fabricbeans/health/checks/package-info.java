/** The checks: pure functions from a situation to findings and verdicts. */
@NullMarked
package io.fabricbeans.health.checks;

import org.jspecify.annotations.NullMarked;
