/** Works out a fabric's shape, and finds what was built against it. Pure logic. Internal. */
@NullMarked
package io.fabricbeans.health.audit;

import org.jspecify.annotations.NullMarked;
