/** When links changed, and why they dropped. */
@NullMarked
package io.fabricbeans.snapshot.links;

import org.jspecify.annotations.NullMarked;
