/** What differs between two moments of a fabric. */
@NullMarked
package io.fabricbeans.queries.diff;

import org.jspecify.annotations.NullMarked;
