/** {@code /metrics}: the snapshots in Prometheus's text format. */
@NullMarked
package io.fabricbeans.http.metrics;

import org.jspecify.annotations.NullMarked;
