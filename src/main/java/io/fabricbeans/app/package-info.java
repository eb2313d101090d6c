/** Configuration, and the wiring that makes a Quarkus daemon of the plain Java parts. */
@NullMarked
package io.fabricbeans.app;

import org.jspecify.annotations.NullMarked;
