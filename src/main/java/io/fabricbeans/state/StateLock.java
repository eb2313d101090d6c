package io.fabricbeans.state;

import io.fabricbeans.model.RefusedException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The sole right to write a state directory. It is a lock on {@code state.lock}, but many shared
 * disks are mounted so that other hosts do not see locks. So the holder also writes its name to
 * {@code state.owner} each second, with a rising count. A daemon that starts gives way if that
 * count is rising, and the holder gives way if it finds another's name there.
 */
public final class StateLock implements AutoCloseable {

  private static final Logger LOG = System.getLogger(StateLock.class.getName());
  private static final String FILE = "state.lock";
  private static final Duration BEAT = Duration.ofSeconds(1);
  private static final Duration WATCH = Duration.ofSeconds(5);

  /** The time in which a daemon on another host shows that it is alive. */
  interface Pause {
    void take() throws IOException;
  }

  private final Path folder;
  private final String host;
  private final Pause pause;
  private final String token = UUID.randomUUID().toString();

  private @Nullable FileChannel channel;
  private @Nullable Object identity;
  private @Nullable StateOwner predecessor;
  private volatile @Nullable String lostTo;
  private long beat;
  private long beatDue = System.nanoTime();
  private boolean closed;

  /** Takes nothing yet. */
  public StateLock(Path folder) {
    this(folder, thisHost(), StateLock::watch);
  }

  StateLock(Path folder, String host, Pause pause) {
    this.folder = folder.toAbsolutePath();
    this.host = host;
    this.pause = pause;
  }

  /**
   * Takes the directory, or makes sure that it is still ours. Comes before each write, and at least
   * twice a second.
   *
   * @throws RefusedException if another has it, or has had it since we took it
   */
  public synchronized void hold() throws IOException, RefusedException {
    if (closed) {
      throw new ClosedChannelException();
    }
    if (beat > 0 && lostTo == null) {
      StateOwner owner = StateOwner.read(folder);
      if (owner != null && !owner.token().equals(token) && !owner.equals(predecessor)) {
        lostTo = owner.host();
        unlock();
      }
    }
    if (lostTo != null) {
      throw new RefusedException(
          "a fabricbeans on "
              + lostTo
              + " has taken over "
              + folder
              + ", so this one saves nothing more, and stops");
    }
    if (channel == null || !Objects.equals(identity, identityOfFile())) {
      take();
    }
    if (System.nanoTime() - beatDue >= 0) {
      beatDue = System.nanoTime() + BEAT.toNanos();
      announce(++beat);
    }
  }

  /**
   * Whether a daemon that this host can see has the directory. Changes nothing. Not for the process
   * that holds it, which would lose its lock.
   */
  public boolean locked() throws IOException {
    try (FileChannel probe = FileChannel.open(folder.resolve(FILE), StandardOpenOption.READ)) {
      return !tryLock(probe, true);
    } catch (NoSuchFileException e) {
      return false;
    }
  }

  /** Refuses if a daemon on another host is at work here. It takes five seconds if one may be. */
  public void refuseIfInUseElsewhere() throws IOException, RefusedException {
    StateOwner before = StateOwner.read(folder);
    if (before != null && before.beat() > 0 && !before.host().equals(host)) {
      pause.take();
      if (!before.equals(StateOwner.read(folder))) {
        throw inUse();
      }
    }
  }

  /** Whether {@link #hold} has found that another took the directory over. It never waits. */
  boolean lost() {
    return lostTo != null;
  }

  /** The files that holding has made. */
  public List<Path> files() {
    return Stream.of(FILE, StateOwner.FILE).map(folder::resolve).filter(Files::exists).toList();
  }

  @Override
  public synchronized void close() throws IOException {
    closed = true;
    try {
      StateOwner owner = channel == null ? null : StateOwner.read(folder);
      if (owner != null && owner.token().equals(token)) {
        announce(0);
      }
    } finally {
      unlock();
    }
  }

  /** A lock of our own, since one on a database would keep out sqlite3 and backups. */
  private void take() throws IOException, RefusedException {
    unlock();
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    channel =
        FileChannel.open(
            folder.resolve(FILE),
            StandardOpenOption.CREATE,
            StandardOpenOption.WRITE,
            LinkOption.NOFOLLOW_LINKS);
    try {
      if (!tryLock(channel, false)) {
        throw inUse();
      }
      identity = identityOfFile();
      refuseIfInUseElsewhere();
      predecessor = StateOwner.read(folder);
      beatDue = System.nanoTime();
    } catch (IOException | RefusedException e) {
      unlock();
      throw e;
    }
  }

  private RefusedException inUse() throws IOException {
    StateOwner owner = StateOwner.read(folder);
    return new RefusedException(
        folder.resolve(DatabaseFile.NAME)
            + " is in use by another fabricbeans"
            + (owner == null || owner.host().equals(host) ? "" : ", on " + owner.host())
            + "; stop that, or set another state-dir");
  }

  /** On a full disk the state must still be read, and the store tells of the disk. */
  private void announce(long count) {
    try {
      new StateOwner(token, count, host).write(folder);
    } catch (IOException e) {
      LOG.log(Level.DEBUG, "cannot write " + StateOwner.FILE, e);
    }
  }

  private void unlock() throws IOException {
    FileChannel open = channel;
    channel = null;
    if (open != null) {
      open.close();
    }
  }

  private @Nullable Object identityOfFile() throws IOException {
    try {
      return Files.readAttributes(folder.resolve(FILE), BasicFileAttributes.class).fileKey();
    } catch (NoSuchFileException e) {
      return null;
    }
  }

  private static boolean tryLock(FileChannel file, boolean shared) throws IOException {
    try {
      return file.tryLock(0, Long.MAX_VALUE, shared) != null;
    } catch (OverlappingFileLockException e) {
      return false;
    }
  }

  private static void watch() throws InterruptedIOException {
    try {
      Thread.sleep(WATCH.toMillis());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    }
  }

  /** The kernel's name, which needs no name server. */
  public static String thisHost() {
    try {
      return Files.readString(Path.of("/proc/sys/kernel/hostname")).replaceAll("[^\\w.-]", "");
    } catch (IOException e) {
      return "";
    }
  }
}
