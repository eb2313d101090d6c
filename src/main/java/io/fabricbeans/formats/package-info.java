/**
 * The text formats that fabric administrators already use, read into the model and written from it.
 */
@NullMarked
package io.fabricbeans.formats;

import org.jspecify.annotations.NullMarked;
