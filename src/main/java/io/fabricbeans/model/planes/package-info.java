/**
 * Folds the chips and planes of an XDR fabric into the switches, adapters and cables that people
 * see.
 */
@NullMarked
package io.fabricbeans.model.planes;

import org.jspecify.annotations.NullMarked;
