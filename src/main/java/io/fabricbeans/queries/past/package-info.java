/** Reads the history for people: why a job was slow, and what was a fault or planned. Internal. */
@NullMarked
package io.fabricbeans.queries.past;

import org.jspecify.annotations.NullMarked;
