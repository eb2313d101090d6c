/** Turns settings into the parts of the daemon. */
@NullMarked
package io.fabricbeans.app.wiring;

import org.jspecify.annotations.NullMarked;
