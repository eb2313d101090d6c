/** The one clock and the one kind of thread that every other package uses. Internal. */
@NullMarked
package io.fabricbeans.runtime;

import org.jspecify.annotations.NullMarked;
