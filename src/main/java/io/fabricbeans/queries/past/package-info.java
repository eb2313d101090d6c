/** Reads the history for people: why a job was slow, and how the week went. Internal. */
@NullMarked
package io.fabricbeans.queries.past;

import org.jspecify.annotations.NullMarked;
