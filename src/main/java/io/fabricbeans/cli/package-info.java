/** The commands. Only {@code serve} and {@code demo} start Quarkus, so the others are quick. */
@NullMarked
package io.fabricbeans.cli;

import org.jspecify.annotations.NullMarked;
