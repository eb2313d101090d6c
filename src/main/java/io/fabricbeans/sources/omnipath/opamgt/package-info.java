/** Reaches a fabric manager in-band, through the vendor's libopamgt and JNA. */
@NullMarked
package io.fabricbeans.sources.omnipath.opamgt;

import org.jspecify.annotations.NullMarked;
