/** A made-up fabric manager behind a front end that speaks the real wire protocol. */
@NullMarked
package io.fabricbeans.omnipath.sim;

import org.jspecify.annotations.NullMarked;
