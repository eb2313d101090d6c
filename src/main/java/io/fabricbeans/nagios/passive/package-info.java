/** Sends check results to Nagios or Icinga as they change, without being asked. */
@NullMarked
package io.fabricbeans.nagios.passive;

import org.jspecify.annotations.NullMarked;
