/** Reads an Omni-Path fabric from its fabric manager's records, whichever way they come. */
@NullMarked
package io.fabricbeans.sources.omnipath;

import org.jspecify.annotations.NullMarked;
