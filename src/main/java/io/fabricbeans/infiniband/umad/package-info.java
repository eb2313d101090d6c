/** This host's real ports, through libibumad and JNA. */
@NullMarked
package io.fabricbeans.infiniband.umad;

import org.jspecify.annotations.NullMarked;
