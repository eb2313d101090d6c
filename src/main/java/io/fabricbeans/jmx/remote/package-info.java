/** Remote JMX on one port, behind the access policy. */
@NullMarked
package io.fabricbeans.jmx.remote;

import org.jspecify.annotations.NullMarked;
