/** The clock, the threads, the deadlines and the columns that other packages share. Internal. */
@NullMarked
package io.fabricbeans.runtime;

import org.jspecify.annotations.NullMarked;
