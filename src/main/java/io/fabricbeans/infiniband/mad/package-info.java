/**
 * The layout of management datagrams (MADs), with each field declared once for reading and writing.
 * No I/O.
 */
@NullMarked
package io.fabricbeans.infiniband.mad;

import org.jspecify.annotations.NullMarked;
