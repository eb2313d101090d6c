/**
 * The rows that commands and the page list, worked out from a snapshot and the history. Internal.
 */
@NullMarked
package io.fabricbeans.queries;

import org.jspecify.annotations.NullMarked;
