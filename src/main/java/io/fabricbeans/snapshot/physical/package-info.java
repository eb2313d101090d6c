/** What is known of cables and switches' hardware, and what is wrong with them. Internal. */
@NullMarked
package io.fabricbeans.snapshot.physical;

import org.jspecify.annotations.NullMarked;
