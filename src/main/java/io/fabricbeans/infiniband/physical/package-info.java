/** Reads error rates, cables and the health of switches, with nothing but a fixed list of Gets. */
@NullMarked
package io.fabricbeans.infiniband.physical;

import org.jspecify.annotations.NullMarked;
