/** What the fabric should look like, how it differs from that, and what its parts are called. */
@NullMarked
package io.fabricbeans.snapshot.baseline;

import org.jspecify.annotations.NullMarked;
