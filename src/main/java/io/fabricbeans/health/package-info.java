/** What the rules judge, and the limits that they judge it by. */
@NullMarked
package io.fabricbeans.health;

import org.jspecify.annotations.NullMarked;
