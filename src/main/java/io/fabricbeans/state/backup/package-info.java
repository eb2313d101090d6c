/** Copies a state directory into one file, and back. */
@NullMarked
package io.fabricbeans.state.backup;

import org.jspecify.annotations.NullMarked;
