/** Opens a fabric from a file of any kind that we read. */
@NullMarked
package io.fabricbeans.sources.files;

import org.jspecify.annotations.NullMarked;
