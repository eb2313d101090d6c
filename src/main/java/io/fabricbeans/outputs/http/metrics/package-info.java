/** {@code /metrics}: the snapshots in Prometheus's text format. */
@NullMarked
package io.fabricbeans.outputs.http.metrics;

import org.jspecify.annotations.NullMarked;
