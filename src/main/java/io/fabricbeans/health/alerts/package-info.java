/** Open findings as the alerts that leave the daemon, in messages and metrics. */
@NullMarked
package io.fabricbeans.health.alerts;

import org.jspecify.annotations.NullMarked;
