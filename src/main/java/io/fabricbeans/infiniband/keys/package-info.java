/** The key files of a subnet manager. No message or string of this package holds a key. */
@NullMarked
package io.fabricbeans.infiniband.keys;

import org.jspecify.annotations.NullMarked;
