/** How commands print: tables, JSON, CSV and progress. */
@NullMarked
package io.fabricbeans.cli.output;

import org.jspecify.annotations.NullMarked;
