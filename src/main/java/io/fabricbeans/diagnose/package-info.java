/** One look at the fabrics of this host, with no daemon and no state. */
@NullMarked
package io.fabricbeans.diagnose;

import org.jspecify.annotations.NullMarked;
