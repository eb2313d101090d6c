/**
 * Checks in the form that Nagios and Icinga take: options in, plugin text and performance data out.
 */
@NullMarked
package io.fabricbeans.outputs.nagios;

import org.jspecify.annotations.NullMarked;
