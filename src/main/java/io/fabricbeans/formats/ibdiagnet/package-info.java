/** What a run of ibdiagnet2 has written, read into the model. */
@NullMarked
package io.fabricbeans.formats.ibdiagnet;

import org.jspecify.annotations.NullMarked;
