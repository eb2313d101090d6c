/** Reaches a fabric manager out-of-band, through its TCP front end, in plain Java. */
@NullMarked
package io.fabricbeans.sources.omnipath.fe;

import org.jspecify.annotations.NullMarked;
