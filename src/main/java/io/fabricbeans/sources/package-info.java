/** The sources of data besides InfiniBand, whose package is one that embedders name. */
@NullMarked
package io.fabricbeans.sources;

import org.jspecify.annotations.NullMarked;
