package io.fabricbeans.monitor;

import io.fabricbeans.formats.FormatException;
import io.fabricbeans.formats.NodeNameMap;
import io.fabricbeans.model.ComponentHealth;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Text;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The node-name-map, reread when it changes. A broken edit leaves the last good names in force. */
final class NameMapFile {
  private final @Nullable Path file;
  private List<Long> version;
  private volatile Map<Guid, String> names = Map.of();
  private volatile @Nullable String trouble;

  NameMapFile(@Nullable Path file) throws FormatException {
    this.file = file;
    this.version = version();
    if (file != null) {
      names = NodeNameMap.read(file);
    }
  }

  Map<Guid, String> names() {
    return names;
  }

  ComponentHealth health() {
    String why = trouble;
    return new ComponentHealth(
        "node-name-map", why == null, why == null ? Text.count(names.size(), "name") : why);
  }

  /** Tells whether there are new names. */
  boolean reread() {
    List<Long> current = version();
    if (file == null || (current.equals(version) && trouble == null)) {
      return false;
    }
    version = current;
    try {
      Map<Guid, String> before = names;
      names = NodeNameMap.read(file);
      trouble = null;
      return !names.equals(before);
    } catch (FormatException e) {
      trouble = e.getMessage() + "; the names from before stay in use";
      return false;
    }
  }

  private List<Long> version() {
    return file == null ? List.of() : List.of(file.toFile().lastModified(), file.toFile().length());
  }
}
