package io.fabricbeans.infiniband.keys;

import io.fabricbeans.formats.FormatException;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Lid;
import io.fabricbeans.model.PortId;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * OpenSM's cache directory, which has the keys of one subnet. Every GUID here is a port GUID: for a
 * switch, that of port 0. Any thread may use it.
 */
public final class KeyDirectory {
  private final Path path;
  private final KeyFile<Guid, Long> management;
  private final KeyFile<Guid, Long> vendor;
  private final KeyFile<Guid, Long> performance;
  private final KeyFile<PortId, Guid> neighbors;
  private final KeyFile<Guid, Integer> lids;
  private final List<KeyFile<?, ?>> files;
  private volatile long changes;

  /** Reads the files, and fails if one of them is of no use. */
  public KeyDirectory(Path path) throws FormatException {
    if (Files.notExists(path) || Files.isRegularFile(path)) {
      throw new FormatException(path, "no such directory");
    }
    this.path = path;
    management = new KeyFile<>(path.resolve("guid2mkey"), KeyFileFormat.KEYS, true);
    neighbors = new KeyFile<>(path.resolve("neighbors"), KeyFileFormat.NEIGHBORS, true);
    vendor = new KeyFile<>(path.resolve("guid2vskey"), KeyFileFormat.KEYS, false);
    performance = new KeyFile<>(path.resolve("guid2pmkey"), KeyFileFormat.KEYS, false);
    lids = new KeyFile<>(path.resolve("guid2lid"), KeyFileFormat.LIDS, false);
    files = List.of(management, neighbors, vendor, performance, lids);
  }

  /** Reads the files that have changed. One that is of no use keeps what it last held. */
  public synchronized void reread(long nowMillis) {
    changes += files.stream().filter(file -> file.reread(nowMillis)).count();
  }

  /** How often the contents have changed. */
  public long changes() {
    return changes;
  }

  /** One line for each file that could not be reread. */
  public List<String> problems() {
    return files.stream().flatMap(file -> Stream.ofNullable(file.problem())).toList();
  }

  public @Nullable Long managementKey(Guid port) {
    return management.entries().get(port);
  }

  public @Nullable Long vendorKey(Guid port) {
    return vendor.entries().get(port);
  }

  public @Nullable Long performanceKey(Guid port) {
    return performance.entries().get(port);
  }

  /** Whom the manager last saw at the far end of a cable. */
  public @Nullable Guid behind(Guid port, int number) {
    return neighbors.entries().get(new PortId(port, number));
  }

  /** Null unless just one port has this LID. It takes a search of the whole file. */
  public @Nullable Guid ownerOf(Lid lid) {
    List<Guid> owners =
        lids.entries().entrySet().stream()
            .filter(each -> each.getValue() == lid.value())
            .map(Map.Entry::getKey)
            .toList();
    return owners.size() == 1 ? owners.get(0) : null;
  }

  @Override
  public String toString() {
    return path.toString();
  }
}
