/** What every route shares, and the routes of checks and exports. */
@NullMarked
package io.fabricbeans.http;

import org.jspecify.annotations.NullMarked;
