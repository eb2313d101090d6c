/** The ways out of the daemon besides JMX, whose package is one that embedders name. */
@NullMarked
package io.fabricbeans.outputs;

import org.jspecify.annotations.NullMarked;
