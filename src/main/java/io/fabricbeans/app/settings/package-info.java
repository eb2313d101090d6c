/** The daemon's settings: what there is, and how they are read and refused. */
@NullMarked
package io.fabricbeans.app.settings;

import org.jspecify.annotations.NullMarked;
