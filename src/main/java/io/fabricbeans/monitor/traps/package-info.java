/** Takes traps in, ties them to ports, and has those read again. */
@NullMarked
package io.fabricbeans.monitor.traps;

import org.jspecify.annotations.NullMarked;
