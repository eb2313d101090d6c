/** One fabric at one moment, apart from any daemon, and the snapshot file that holds it. */
@NullMarked
package io.fabricbeans.state.saved;

import org.jspecify.annotations.NullMarked;
