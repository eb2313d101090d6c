package io.fabricbeans.state;

import io.fabricbeans.model.ComponentHealth;
import io.fabricbeans.model.FabricEvent;
import io.fabricbeans.model.RefusedException;
import io.fabricbeans.model.Text;
import io.fabricbeans.runtime.DaemonThreads;
import io.fabricbeans.state.Database.Extent;
import java.io.IOException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Keeps state in {@code state.db}, written by a thread of its own. A database that could not be
 * read is never written, since what we hold in memory would then replace what it holds.
 */
public final class SqliteStore implements StateStore {
  private static final Logger LOG = System.getLogger(SqliteStore.class.getName());
  private static final long TICK_MILLIS = 500;
  private static final Duration RETRY = Duration.ofSeconds(5);
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  private final Path path;
  private final StateLock lock;
  private final Map<String, String> bindings = new ConcurrentHashMap<>();
  private final Map<String, MessageOutbox> outboxes = new ConcurrentHashMap<>();
  private final Map<String, StoredFabric> latest = new ConcurrentHashMap<>();
  private final Map<String, EventJournal> journals = new ConcurrentHashMap<>();
  private final AtomicBoolean woken = new AtomicBoolean();
  private final ScheduledExecutorService writer =
      Executors.newSingleThreadScheduledExecutor(DaemonThreads.named("state-writer"));
  private final Future<?> ticks;
  private volatile @Nullable String problem;
  private volatile @Nullable Long writingSince;

  // After the constructor, only the writer touches these.
  private @Nullable Database database;
  private long retryAt = System.nanoTime();

  /**
   * Reads the database in a folder, making or upgrading it if need be. Trouble shows in {@link
   * #health}.
   *
   * @throws RefusedException if it is in use by another daemon, or from a newer version
   */
  public SqliteStore(Path folder) throws RefusedException {
    this(folder, new StateLock(folder));
  }

  SqliteStore(Path folder, StateLock lock) throws RefusedException {
    this.lock = lock;
    path = folder.toAbsolutePath().resolve(DatabaseFile.NAME);
    try {
      lock.hold();
      DatabaseFile.refuseIfHalfRestored(folder);
      Database opened = new Database(path);
      database = opened;
      Database.Contents contents = opened.read();
      latest.putAll(contents.states());
      bindings.putAll(contents.bindings());
      outboxes.putAll(contents.outboxes());
      contents.events().forEach((fabric, events) -> events.forEach(journal(fabric)::add));
      write(Extent.DUE);
    } catch (RefusedException e) {
      letGo();
      throw e;
    } catch (IOException | SQLException | RuntimeException | LinkageError e) {
      database = null;
      failed(e);
    }
    ticks =
        writer.scheduleWithFixedDelay(
            this::writeWhatIsDue, TICK_MILLIS, TICK_MILLIS, TimeUnit.MILLISECONDS);
  }

  /** What others that write to the directory must hold. It lasts until this store is closed. */
  public StateLock lock() {
    return lock;
  }

  @Override
  public Map<String, String> bindings() {
    return Map.copyOf(bindings);
  }

  @Override
  public void bind(String attachmentKey, String fabric) {
    bindings.put(attachmentKey, fabric);
    wake();
  }

  @Override
  public Optional<StoredFabric> load(String fabric) {
    return Optional.ofNullable(latest.get(fabric));
  }

  @Override
  public void forget(String fabric) {
    bindings.values().removeIf(fabric::equals);
    latest.remove(fabric);
    wake();
  }

  @Override
  public void save(String fabric, StoredFabric state) {
    StoredFabric before = latest.put(fabric, state);
    if (before == null
        || !before.baseline().equals(state.baseline())
        || !before.interventions().equals(state.interventions())) {
      wake();
    }
  }

  @Override
  public List<FabricEvent> events(String fabric) {
    KeptEvents kept = new KeptEvents();
    journal(fabric).after(Long.MIN_VALUE).forEach(kept::add);
    return kept.latest(KeptEvents.MOST);
  }

  @Override
  public List<FabricEvent> audited(String fabric, long after, Instant from, int most) {
    NavigableMap<Long, FabricEvent> records = new TreeMap<>();
    journal(fabric).auditAfter(after).stream()
        .filter(event -> event.time().getEpochSecond() >= from.getEpochSecond())
        .limit(most)
        .forEach(event -> records.put(event.sequence(), event));
    if (journal(fabric).lacksAuditAfter(after)) {
      onWriter(
              () ->
                  database == null
                      ? List.<FabricEvent>of()
                      : database.audited(fabric, after, from, most))
          .ifPresent(older -> older.forEach(event -> records.put(event.sequence(), event)));
    }
    return records.values().stream().limit(most).toList();
  }

  @Override
  public void append(String fabric, FabricEvent event) {
    journal(fabric).add(event);
    if (event.who() != null) {
      wake();
    }
  }

  @Override
  public MessageOutbox outbox(String receiver) {
    return outboxes.getOrDefault(receiver, MessageOutbox.EMPTY);
  }

  @Override
  public void saveOutbox(String receiver, MessageOutbox outbox) {
    outboxes.put(receiver, outbox);
    wake();
  }

  /** As {@link #commit}, and waits for the traffic too. */
  public boolean flush() {
    return onWriter(() -> write(Extent.EVERYTHING)).orElse(false);
  }

  @Override
  public boolean commit() {
    return onWriter(() -> write(Extent.READINGS)).orElse(false);
  }

  @Override
  public boolean takenOver() {
    return lock.lost();
  }

  @Override
  public ComponentHealth health() {
    Long since = writingSince;
    boolean stuck = since != null && System.nanoTime() - since >= PATIENCE.toNanos() / 2;
    String trouble = stuck ? "the disk under " + path + " does not answer" : problem;
    return new ComponentHealth(
        "state", trouble == null, Text.oneLine(trouble == null ? "kept in " + path : trouble));
  }

  @Override
  public void close() {
    ticks.cancel(false);
    onWriter(
        () -> {
          boolean written = write(Extent.EVERYTHING);
          letGo();
          writer.shutdownNow();
          return written;
        });
    writer.shutdown();
  }

  private <T> Optional<T> onWriter(Callable<T> work) {
    try {
      return Optional.of(writer.submit(work).get(PATIENCE.toMillis(), TimeUnit.MILLISECONDS));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return Optional.empty();
    } catch (ExecutionException | TimeoutException | RejectedExecutionException e) {
      return Optional.empty();
    }
  }

  private void wake() {
    if (!woken.getAndSet(true)) {
      try {
        writer.execute(this::writeWhatIsDue);
      } catch (RejectedExecutionException e) {
        LOG.log(Level.DEBUG, "state arrived after the store was closed");
      }
    }
  }

  private void writeWhatIsDue() {
    woken.set(false);
    if (System.nanoTime() - retryAt >= 0) {
      write(problem == null ? Extent.DUE : Extent.READINGS);
    } else {
      keepLock();
    }
  }

  private void keepLock() {
    try {
      lock.hold();
    } catch (IOException | RefusedException e) {
      LOG.log(Level.DEBUG, "the next write will tell of this", e);
    }
  }

  private boolean write(Extent extent) {
    writingSince = System.nanoTime();
    try {
      Database target = writable();
      if (target == null) {
        return false;
      }
      // Taken first, so that no outbox is stored without the findings that it tells of.
      Map<String, MessageOutbox> messages = Map.copyOf(outboxes);
      target.write(
          Map.copyOf(bindings), Map.copyOf(latest), Map.copyOf(journals), messages, extent);
      if (target.behind()) {
        wake();
      }
      if (problem != null) {
        problem = null;
        LOG.log(Level.INFO, () -> "state is kept in " + path + " again");
      }
      return true;
    } catch (RefusedException e) {
      report(String.valueOf(e.getMessage()));
      return false;
    } catch (IOException | SQLException | RuntimeException | LinkageError e) {
      failed(e);
      return false;
    } finally {
      writingSince = null;
    }
  }

  /** The database in use, or a new one once nothing is in its place, or null. */
  private @Nullable Database writable() throws IOException, SQLException, RefusedException {
    lock.hold();
    if (database != null && !database.inPlace()) {
      database = null;
      if (!DatabaseFile.vacant(path)) {
        report(path + " was replaced while in use, and is left as it is; restart to read it");
      }
    }
    if (database == null && DatabaseFile.vacant(path)) {
      Database created = new Database(path);
      created.read();
      database = created;
    }
    return database;
  }

  private EventJournal journal(String fabric) {
    return journals.computeIfAbsent(fabric, unused -> new EventJournal());
  }

  private void failed(Throwable failure) {
    retryAt = System.nanoTime() + RETRY.toNanos();
    Trouble trouble = Trouble.of(failure);
    if (trouble.damage()) {
      database = null;
      report(
          "%s is damaged (%s) and is left as it is; nothing is saved until you move it away"
              .formatted(path, trouble.cause()));
    } else if (database != null || DatabaseFile.vacant(path) || !Files.exists(path)) {
      report(
          "cannot write %s: %s; state is in memory until that works"
              .formatted(path, trouble.cause()));
    } else {
      report(
          "cannot read %s: %s; nothing is saved until a restart".formatted(path, trouble.cause()));
    }
  }

  private void report(String text) {
    if (!text.equals(problem)) {
      problem = text;
      LOG.log(Level.WARNING, () -> Text.oneLine(text));
    }
  }

  private void letGo() {
    try {
      lock.close();
    } catch (IOException e) {
      LOG.log(Level.DEBUG, "cannot release the lock on the state", e);
    }
    database = null;
  }
}
