/** What operators do to a fabric: accept, silence, reset, disable and repair. */
@NullMarked
package io.fabricbeans.monitor.operations;

import org.jspecify.annotations.NullMarked;
