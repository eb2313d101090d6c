package io.fabricbeans.sources.opensm;

import io.fabricbeans.formats.OpenSmLine;
import io.fabricbeans.formats.StaticRouting;
import io.fabricbeans.model.ComponentHealth;
import io.fabricbeans.model.EngineFallback;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Management;
import io.fabricbeans.model.Notice;
import io.fabricbeans.model.NoticeFeed;
import io.fabricbeans.model.NoticeSource;
import io.fabricbeans.model.Text;
import io.fabricbeans.runtime.DaemonThreads;
import io.fabricbeans.runtime.SteadyClock;
import java.io.IOException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Delivers the traps that OpenSM logs from now on, to the fabric that this OpenSM manages. */
public final class OpenSmLog implements NoticeFeed, AutoCloseable {
  private static final Logger LOG = System.getLogger(OpenSmLog.class.getName());
  private static final String NAME = "OpenSM log";

  /** Polled, since a watch hears nothing from a network file system. */
  private static final long LOOK_MILLIS = 25;

  /** Debian runs an OpenSM for each port, and names its log after that port. */
  private static final Pattern PORT_IN_NAME = Pattern.compile("0x\\p{XDigit}{16}");

  private static final Duration MISREAD_MEMORY = Duration.ofHours(1);

  private final Path path;
  private final LogAuthor author;
  private final RoutingEngines engines = new RoutingEngines();
  private final StaticRouting staticRouting = new StaticRouting();
  private final FileTail tail;
  private final List<Source> sources = new CopyOnWriteArrayList<>();
  private final ScheduledExecutorService thread =
      Executors.newSingleThreadScheduledExecutor(DaemonThreads.named("opensm-log"));
  private final Future<?> looks;
  private volatile @Nullable String unreadable;
  private volatile Instant misreadUntil = Instant.MIN;

  /**
   * Starts to follow a log, which need not exist yet.
   *
   * @param port of the OpenSM that writes it, for when the log itself no longer says
   * @param ofThisHost whether a port GUID is one of this host's InfiniBand ports
   */
  public OpenSmLog(Path path, @Nullable Guid port, Predicate<Guid> ofThisHost) {
    this.path = path;
    this.author = new LogAuthor(port != null ? port : portInName(path), ofThisHost);
    this.tail =
        new FileTail(
            path, line -> OpenSmLine.parse(line).ifPresent(said -> learn(line, said)), this::read);
    look();
    looks =
        thread.scheduleWithFixedDelay(this::look, LOOK_MILLIS, LOOK_MILLIS, TimeUnit.MILLISECONDS);
  }

  @Override
  public NoticeSource attach(Supplier<Management> management, Consumer<Notice> sink) {
    Source source = new Source(management, sink);
    author.add(management);
    sources.add(source);
    return source;
  }

  @Override
  public void close() throws IOException {
    looks.cancel(false);
    thread.shutdown();
    try {
      thread.awaitTermination(5, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    tail.close();
  }

  private static @Nullable Guid portInName(Path path) {
    Matcher name = PORT_IN_NAME.matcher(String.valueOf(path.getFileName()));
    return name.find() ? Guid.parse(name.group()).orElse(null) : null;
  }

  private void look() {
    try {
      tail.poll();
      unreadable = null;
    } catch (NoSuchFileException e) {
      unreadable = "there is no such file; check fabricbeans.traps.opensm-log";
    } catch (AccessDeniedException e) {
      unreadable = "permission denied; let the daemon's user read it";
    } catch (IOException e) {
      unreadable = "it cannot be read: " + e.getMessage();
    } catch (RuntimeException | Error e) {
      // Thrown on, it would end the schedule without a word.
      unreadable = "following it failed: " + e;
      LOG.log(Level.ERROR, "cannot follow OpenSM's log", e);
    }
  }

  private void read(String line) {
    Optional<OpenSmLine> parsed = OpenSmLine.parse(line);
    parsed.ifPresent(said -> take(line, said));
    if (parsed.isEmpty() && OpenSmLine.tellsOfTrap(line)) {
      Instant now = SteadyClock.SYSTEM.instant();
      if (now.isAfter(misreadUntil)) {
        LOG.log(
            Level.WARNING,
            () -> "a trap in OpenSM's log was not understood: " + Text.oneLine(line));
      }
      misreadUntil = now.plus(MISREAD_MEMORY);
    }
  }

  private void learn(String text, OpenSmLine line) {
    staticRouting.learn(text, line);
    author.learn(line);
    engines.learn(line);
  }

  private void take(String text, OpenSmLine line) {
    learn(text, line);
    if (line == OpenSmLine.Role.MASTER) {
      author.sawMasterAtWork();
    } else if (line instanceof OpenSmLine.Trap trap) {
      author.sawMasterAtWork();
      for (Source source : sources) {
        if (author.speaksOf(source.fabric)) {
          source.sink.accept(trap.notice());
        }
      }
    }
  }

  private final class Source implements NoticeSource {
    private final Supplier<Management> fabric;
    private final Consumer<Notice> sink;

    Source(Supplier<Management> fabric, Consumer<Notice> sink) {
      this.fabric = fabric;
      this.sink = sink;
    }

    @Override
    public Reach reach() {
      return Reach.ALL;
    }

    @Override
    public boolean concernsThisFabric() {
      return author.concerns(fabric);
    }

    @Override
    public @Nullable EngineFallback fallback() {
      return author.doubt(fabric) == null ? engines.fallback() : null;
    }

    @Override
    public boolean provesStaticRouting() {
      return author.doubt(fabric) == null && staticRouting.proved();
    }

    @Override
    public ComponentHealth health() {
      String failure =
          unreadable == null && SteadyClock.SYSTEM.instant().isBefore(misreadUntil)
              ? "it has traps in a form that is not understood; the daemon's log shows one"
              : unreadable;
      String problem = failure != null ? failure : author.doubt(fabric);
      String detail = problem == null ? "following " + path : path + ": " + problem;
      return new ComponentHealth(NAME, problem == null, Text.oneLine(detail));
    }
  }
}
