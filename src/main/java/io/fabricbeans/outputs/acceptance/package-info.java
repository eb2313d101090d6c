/** The acceptance report: a diagnosis as one page of HTML. */
@NullMarked
package io.fabricbeans.outputs.acceptance;

import org.jspecify.annotations.NullMarked;
