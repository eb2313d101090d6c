/** Waits in a person's units, and the roots that they lead to. */
@NullMarked
package io.fabricbeans.snapshot.congestion;

import org.jspecify.annotations.NullMarked;
