package io.fabricbeans.app.wiring;

import io.fabricbeans.app.settings.Configuration;
import io.fabricbeans.app.settings.MonitorConfig;
import io.fabricbeans.formats.FormatException;
import io.fabricbeans.formats.NodeNameMap;
import io.fabricbeans.model.Guid;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** Finds the node-name-map. */
public final class NodeNames {
  /** Where infiniband-diags looks. */
  private static final Path SYSTEM_MAP = Path.of("/etc/rdma/ib-node-name-map");

  private NodeNames() {}

  /** The names in the map, and none if there is no map. */
  public static Map<Guid, String> read(Configuration configuration) throws FormatException {
    Optional<Path> file = file(configuration);
    return file.isPresent() ? NodeNameMap.read(file.get()) : Map.of();
  }

  /** The configured map, or else the system's if there is one. */
  public static Optional<Path> file(Configuration configuration) {
    return configuration
        .get(MonitorConfig.class)
        .nodeNameMap()
        .or(() -> Optional.of(SYSTEM_MAP).filter(Files::exists));
  }
}
