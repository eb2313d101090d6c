/** Where each value lies in the fabric manager's records and in the front end's frames; no I/O. */
@NullMarked
package io.fabricbeans.sources.omnipath.records;

import org.jspecify.annotations.NullMarked;
