/** Sends check results to Nagios or Icinga as they change, without being asked. */
@NullMarked
package io.fabricbeans.outputs.nagios.passive;

import org.jspecify.annotations.NullMarked;
