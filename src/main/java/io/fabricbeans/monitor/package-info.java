/** Schedules sweeps, holds each fabric's current snapshot, and runs operators' commands. */
@NullMarked
package io.fabricbeans.monitor;

import org.jspecify.annotations.NullMarked;
