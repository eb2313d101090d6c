/** The clock, the threads and the deadlines that every other package uses. Internal. */
@NullMarked
package io.fabricbeans.runtime;

import org.jspecify.annotations.NullMarked;
