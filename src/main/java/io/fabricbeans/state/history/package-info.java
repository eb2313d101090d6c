/** The past of ports and findings, in a file of its own. Internal. */
@NullMarked
package io.fabricbeans.state.history;

import org.jspecify.annotations.NullMarked;
