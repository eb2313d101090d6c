/** Reaches a fabric manager in-band, through the vendor's libopamgt and JNA. */
@NullMarked
package io.fabricbeans.omnipath.opamgt;

import org.jspecify.annotations.NullMarked;
