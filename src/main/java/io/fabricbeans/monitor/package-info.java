/** The fabrics under watch and this host's ports, each put together from the packages below. */
@NullMarked
package io.fabricbeans.monitor;

import org.jspecify.annotations.NullMarked;
