/** What every route shares, and the routes of checks and exports. */
@NullMarked
package io.fabricbeans.outputs.http;

import org.jspecify.annotations.NullMarked;
