/**
 * What a technician should touch, worst first: the cables and parts that the checks and the history
 * blame. Internal.
 */
@NullMarked
package io.fabricbeans.queries.work;

import org.jspecify.annotations.NullMarked;
