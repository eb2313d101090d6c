/** What survives a restart. */
@NullMarked
package io.fabricbeans.state;

import org.jspecify.annotations.NullMarked;
