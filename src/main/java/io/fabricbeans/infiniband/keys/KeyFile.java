package io.fabricbeans.infiniband.keys;

import io.fabricbeans.formats.FormatException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One file that another program rewrites. We may read the file while it is half written. So a new
 * line counts at once, but a missing line counts only if it is still missing some seconds later.
 */
final class KeyFile<K, V> {
  private static final long SETTLING_MILLIS = 5000;

  /** What tells one version from the next. A file that was renamed into place has another inode. */
  private record Stamp(FileTime modified, long size, @Nullable Object inode) {}

  private final Path path;
  private final KeyFileFormat<K, V> format;
  private final boolean required;
  private volatile Map<K, V> entries = Map.of();
  private volatile @Nullable String problem;
  private @Nullable Stamp stamp;
  private long readAgainAt = Long.MAX_VALUE;

  KeyFile(Path path, KeyFileFormat<K, V> format, boolean required) throws FormatException {
    this.path = path;
    this.format = format;
    this.required = required;
    stamp = stamp();
    entries = read();
  }

  Map<K, V> entries() {
    return entries;
  }

  /** Why the entries are older than the file, or null. */
  @Nullable String problem() {
    return problem;
  }

  /** Takes what has changed, and says whether anything has. */
  boolean reread(long nowMillis) {
    Stamp now = stamp();
    boolean rewritten = !Objects.equals(now, stamp);
    if (!rewritten && nowMillis < readAgainAt) {
      return false;
    }
    stamp = now;
    readAgainAt = nowMillis + SETTLING_MILLIS;
    Map<K, V> before = entries;
    try {
      Map<K, V> read = read();
      if (rewritten || problem != null || !Objects.equals(now, stamp())) {
        before.forEach(read::putIfAbsent);
      } else {
        readAgainAt = Long.MAX_VALUE;
      }
      entries = read;
      problem = null;
    } catch (FormatException unusable) {
      problem = unusable.getMessage();
    }
    return !entries.equals(before);
  }

  private @Nullable Stamp stamp() {
    try {
      BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
      return new Stamp(file.lastModifiedTime(), file.size(), file.fileKey());
    } catch (IOException toldByTheReading) {
      return null;
    }
  }

  private Map<K, V> read() throws FormatException {
    try {
      BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
      if (!file.isRegularFile() || file.size() > (long) KeyFileFormat.MAX_MEBIBYTES << 20) {
        throw new FormatException(
            path, "expected a file of at most " + KeyFileFormat.MAX_MEBIBYTES + " MiB");
      }
      return format.read(path.toString(), Files.readAllBytes(path));
    } catch (NoSuchFileException absent) {
      if (required) {
        throw new FormatException(path, "no such file");
      }
      return new HashMap<>();
    } catch (AccessDeniedException denied) {
      throw new FormatException(
          path, "permission denied to the user " + System.getProperty("user.name"));
    } catch (IOException failure) {
      throw new FormatException(path, "cannot be read: " + failure.getMessage());
    }
  }
}
