/** What a fabric is, whatever its technology, and the interfaces through which one is read. */
@NullMarked
package io.fabricbeans.model;

import org.jspecify.annotations.NullMarked;
