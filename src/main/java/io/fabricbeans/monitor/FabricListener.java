package io.fabricbeans.monitor;

import io.fabricbeans.model.FabricEvent;
import io.fabricbeans.model.LocalPort;
import java.util.List;

/** Hears what becomes of fabrics. It is called on the monitor's own threads, and must not block. */
public interface FabricListener {
  /** The fabric has a new snapshot, or is new itself. */
  default void published(FabricMonitor fabric) {}

  /** Comes after the snapshot that shows the event. */
  default void happened(FabricMonitor fabric, FabricEvent event) {}

  /** This host's ports have been listed anew. */
  default void scanned(List<LocalPort> ports) {}
}
