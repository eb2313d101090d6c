/** Tells people of alerts: by webhook, Alertmanager, mail and heartbeat. */
@NullMarked
package io.fabricbeans.outputs.messages;

import org.jspecify.annotations.NullMarked;
