package io.fabricbeans.infiniband;

import io.fabricbeans.infiniband.keys.KeyDirectory;
import io.fabricbeans.model.Guid;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where keys come from.
 *
 * @param mKey for every port of a subnet that no directory describes; null if none was given
 * @param vendorKeys for the ports that no directory has a VS_Key for
 * @param directories one for each subnet whose manager's files we have
 */
public record KeySettings(
    @Nullable Long mKey, VendorKeys vendorKeys, List<KeyDirectory> directories) {
  public static final KeySettings NONE = new KeySettings(null, VendorKeys.NONE, List.of());

  public KeySettings {
    directories = List.copyOf(directories);
  }

  /** Rereads the directories, and gives the one that lists a port of this host. */
  @Nullable KeyDirectory directoryOf(Guid ownPort, long nowMillis) {
    for (KeyDirectory directory : directories) {
      directory.reread(nowMillis);
      if (directory.managementKey(ownPort) != null) {
        return directory;
      }
    }
    return null;
  }

  /** Rereads the directories, and tells how often they have changed. */
  long changes(long nowMillis) {
    directories.forEach(directory -> directory.reread(nowMillis));
    return directories.stream().mapToLong(KeyDirectory::changes).sum();
  }

  /** Leaves the keys out, so that they cannot reach a log. */
  @Override
  public String toString() {
    return "KeySettings" + directories;
  }
}
