package io.fabricbeans.jmx;

import io.fabricbeans.monitor.FabricMonitor;
import io.fabricbeans.snapshot.Snapshot;

/** What each part of {@link FabricBean} answers from. */
interface FabricCalls {
  FabricMonitor fabric();

  /** The latest snapshot whose nodes and ports all have their beans. */
  Snapshot visible();
}
