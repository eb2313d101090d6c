package io.fabricbeans.infiniband;

import io.fabricbeans.infiniband.keys.KeyDirectory;
import io.fabricbeans.infiniband.mad.MadClass;
import io.fabricbeans.infiniband.transport.HostPort;
import io.fabricbeans.infiniband.transport.Request;
import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Lid;
import java.time.InstantSource;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the one key that a request carries. Each wrong key raises a security trap, so an SMP
 * whose key is not known is not sent, and no second key is ever tried.
 */
final class PortKeys {
  /** Less than a timeout, so that a retry has the keys that were written meanwhile. */
  private static final long REREAD_MILLIS = 100;

  /** A key that got no answer, and when it may be sent there again. */
  static final class Miss {
    private final long key;
    private final Backoff backoff;

    private Miss(long key, Backoff backoff) {
      this.key = key;
      this.backoff = backoff;
    }
  }

  private final KeySettings settings;
  private final InstantSource clock;
  private final Supplier<@Nullable Long> common;

  /** Null on a subnet that has one key, or none. */
  private volatile @Nullable KeyDirectory directory;

  private long rereadAt;
  private long changesSeen;

  PortKeys(KeySettings settings, InstantSource clock) {
    this.settings = settings;
    this.clock = clock;
    Long mKey = Objects.requireNonNullElse(settings.mKey(), 0L);
    this.common = () -> mKey;
  }

  /** Brings the keys up to date, and fails if SMPs are to be sent and our own port's is unknown. */
  void reread(HostPort own, boolean forSmps) throws FabricException {
    if (settings.directories().isEmpty()) {
      return;
    }
    rereadAt = clock.millis();
    directory = settings.directoryOf(own.address().portGuid(), rereadAt);
    if (directory == null && settings.mKey() == null && forSmps) {
      throw new FabricException(
          "the M_Key of %s is not known, as no guid2mkey lists its GUID %s: add the cache directory of its subnet manager to fabricbeans.mad.key-directory%s"
              .formatted(
                  own.label(),
                  own.address().portGuid(),
                  problems().stream().map(each -> ". " + each).collect(Collectors.joining())));
    }
  }

  boolean fromDirectory() {
    return directory != null;
  }

  /** Whether the files have changed since this was last asked. */
  boolean takeChange() {
    KeyDirectory files = directory;
    long before = changesSeen;
    changesSeen = files == null ? before : files.changes();
    return changesSeen != before;
  }

  /** Any thread may ask. */
  List<String> problems() {
    return settings.directories().stream()
        .flatMap(each -> each.problems().stream())
        .map(problem -> "the keys that were read before are still in use, because of " + problem)
        .toList();
  }

  /** What to do about SMPs that get no answer. */
  String advice() {
    if (directory != null) {
      return "check that the files in fabricbeans.mad.key-directory are the master's present ones";
    }
    return settings.mKey() == null
        ? "if the subnet has M_Keys, set fabricbeans.mad.key-directory or"
            + " fabricbeans.mad.m-key-file"
        : "check the M_Key in fabricbeans.mad.m-key-file";
  }

  /** Gives a request the key that a port has for its class. A null port is one that is unknown. */
  Request sign(Request request, @Nullable Guid port) {
    KeyDirectory files = directory;
    MadClass madClass = request.madClass();
    if (files != null) {
      return request.withKey(() -> port == null ? null : keyOf(fresh(files), madClass, port));
    }
    if (madClass == MadClass.VENDOR && port != null) {
      return request.withKey(() -> settings.vendorKeys().of(port));
    }
    return madClass.smp() ? request.withKey(common) : request;
  }

  /**
   * Null if guid2mkey lacks the port. A port that only the VS_Key or PM_Key file lacks needs no
   * such key.
   */
  private @Nullable Long keyOf(KeyDirectory files, MadClass madClass, Guid port) {
    Long mKey = files.managementKey(port);
    if (mKey == null || madClass.smp()) {
      return mKey;
    }
    return madClass == MadClass.VENDOR
        ? Objects.requireNonNullElse(files.vendorKey(port), settings.vendorKeys().of(port))
        : Objects.requireNonNullElse(files.performanceKey(port), 0L);
  }

  private KeyDirectory fresh(KeyDirectory files) {
    if (clock.millis() - rereadAt >= REREAD_MILLIS) {
      files.reread(clock.millis());
      rereadAt = clock.millis();
    }
    return files;
  }

  /** The port that a probe will reach. The manager hears of a moved cable before we do. */
  @Nullable Guid behind(MappedPort port) {
    KeyDirectory files = directory;
    if (files == null) {
      return null;
    }
    Guid listed = fresh(files).behind(port.endpoint.portGuid, port.id.number());
    return listed != null || port.peer == null ? listed : port.peer.endpoint.portGuid;
  }

  /** The port to which the manager has given a LID, if its files say. */
  @Nullable Guid at(Lid lid) {
    KeyDirectory files = directory;
    return files == null ? null : files.ownerOf(lid);
  }

  boolean lacksKeyOf(@Nullable Guid port) {
    KeyDirectory files = directory;
    return files != null && (port == null || files.managementKey(port) == null);
  }

  private long keyBehind(MappedPort port) {
    KeyDirectory files = directory;
    Guid far = behind(port);
    return files == null || far == null
        ? 0
        : Objects.requireNonNullElse(files.managementKey(far), 0L);
  }

  /** Notes at the end of a sweep that nothing has answered behind a port, as with a stale key. */
  void noteSilence(MappedPort port) {
    long key = keyBehind(port);
    Miss last = port.miss;
    Backoff before = last != null && last.key == key && !port.relinked ? last.backoff : null;
    if (port.keyless) {
      port.miss = null;
    } else if (before == null || port.tries > 0) {
      port.miss = new Miss(key, Backoff.after(before, clock.millis()));
    }
  }

  /** Whether a probe would repeat one that has lately failed, with the same key and link. */
  boolean putsOff(MappedPort port) {
    Miss last = port.miss;
    return last != null
        && !port.relinked
        && !last.backoff.due(clock.millis())
        && last.key == keyBehind(port);
  }
}
