package io.fabricbeans.monitor.sweeps;

import io.fabricbeans.model.Attachment;
import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.FabricSource;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.MadStatistics;
import io.fabricbeans.model.RefusedException;
import io.fabricbeans.model.Survey;
import io.fabricbeans.snapshot.Snapshot;
import java.time.Duration;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A fabric's way in. When one attachment fails, the next takes over. */
public final class Connection {
  /** A source that has just made its first discovery. */
  public record Opened(Attachment attachment, FabricSource source, Survey survey, Duration took) {
    static Opened through(Attachment attachment) throws FabricException {
      long start = System.nanoTime();
      FabricSource source = attachment.open();
      try {
        Survey survey = source.discover(nodes -> {});
        return new Opened(attachment, source, survey, Duration.ofNanos(System.nanoTime() - start));
      } catch (FabricException | RuntimeException | Error e) {
        source.close();
        throw e;
      }
    }
  }

  private final KeyBackOff backOff;
  private List<Attachment> usable = List.of();
  private String whyNone = "no port of this host leads to it";
  private @Nullable Opened waiting;
  private @Nullable Attachment attachment;
  private @Nullable FabricSource source;
  private MadStatistics ofClosedSources = MadStatistics.NONE;

  public Connection(KeyBackOff backOff) {
    this.backOff = backOff;
  }

  /** Takes the attachments that are up, and tells whether the one in use has just left them. */
  public synchronized boolean offer(List<Attachment> nowUsable, String whyNoneIs) {
    boolean lost =
        source != null
            && usable.stream().anyMatch(this::inUse)
            && nowUsable.stream().noneMatch(this::inUse);
    usable = List.copyOf(nowUsable);
    whyNone = whyNoneIs;
    return lost;
  }

  /** Hands over a discovery that was made to find out which fabric this is. */
  public synchronized void adopt(Opened opened) {
    waiting = opened;
  }

  public synchronized @Nullable FabricSource source() {
    return source;
  }

  /** The open source, or else why the snapshot has none, for a command. */
  public FabricSource requireSource(Snapshot snapshot) throws RefusedException {
    FabricSource open = source();
    if (open == null || snapshot.topology().nodes().isEmpty()) {
      throw new RefusedException(
          Objects.requireNonNullElse(
              snapshot.sweeps().failure(), "the first discovery has not finished"));
    }
    return open;
  }

  public synchronized boolean clearsItsOwnCounters() {
    return attachment != null && attachment.traits().clearsItsOwnCounters();
  }

  public synchronized @Nullable String label() {
    return source == null || attachment == null ? null : attachment.label();
  }

  public synchronized Set<Guid> portGuids() {
    return usable.stream()
        .flatMap(each -> Guid.parse(each.key()).stream())
        .collect(Collectors.toSet());
  }

  public synchronized List<String> limits() {
    return source == null ? List.of() : source.limits();
  }

  public synchronized MadStatistics statistics() {
    return source == null ? ofClosedSources : ofClosedSources.plus(source.statistics());
  }

  /** Discovers through the first attachment that works. The one that failed last is tried last. */
  Opened open() throws FabricException {
    Opened opened;
    List<Attachment> candidates;
    FabricException failure;
    synchronized (this) {
      opened = waiting;
      waiting = null;
      candidates = usable.stream().sorted(Comparator.comparing(this::inUse)).toList();
      failure = new FabricException(whyNone);
    }
    for (Iterator<Attachment> each = candidates.iterator(); opened == null && each.hasNext(); ) {
      try {
        opened = backOff.open(each.next());
      } catch (FabricException e) {
        failure = e;
      }
    }
    if (opened == null) {
      throw failure;
    }
    synchronized (this) {
      attachment = opened.attachment();
      source = opened.source();
    }
    return opened;
  }

  void close() {
    FabricSource closing;
    synchronized (this) {
      ofClosedSources = statistics();
      closing = source != null || waiting == null ? source : waiting.source();
      source = null;
      waiting = null;
    }
    if (closing != null) {
      closing.close();
    }
  }

  private boolean inUse(Attachment candidate) {
    return attachment != null && attachment.key().equals(candidate.key());
  }
}
