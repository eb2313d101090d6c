/** This host's own adapters, read from sysfs with no privileges and no native library. */
@NullMarked
package io.fabricbeans.sources.local;

import org.jspecify.annotations.NullMarked;
