/** A made-up fabric manager behind a front end that speaks the real wire protocol. */
@NullMarked
package io.fabricbeans.sources.omnipath.sim;

import org.jspecify.annotations.NullMarked;
