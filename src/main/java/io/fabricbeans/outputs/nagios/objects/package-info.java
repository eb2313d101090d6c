/** Writes Nagios and Icinga 2 object definitions for the hosts and checks of a daemon. */
@NullMarked
package io.fabricbeans.outputs.nagios.objects;

import org.jspecify.annotations.NullMarked;
