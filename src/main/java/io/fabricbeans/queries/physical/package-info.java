/** The lists of a target's switches, adapters, cables and signals. */
@NullMarked
package io.fabricbeans.queries.physical;

import org.jspecify.annotations.NullMarked;
