/** The MBeans: their interfaces, their names, and what keeps them in step with the snapshots. */
@NullMarked
package io.fabricbeans.jmx;

import org.jspecify.annotations.NullMarked;
