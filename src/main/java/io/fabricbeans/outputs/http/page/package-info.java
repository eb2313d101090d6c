/** The status page: its files, and the JSON that it reads. */
@NullMarked
package io.fabricbeans.outputs.http.page;

import org.jspecify.annotations.NullMarked;
