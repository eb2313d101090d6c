/** All that is known of a fabric at one moment. Everything in it is immutable. */
@NullMarked
package io.fabricbeans.snapshot;

import org.jspecify.annotations.NullMarked;
