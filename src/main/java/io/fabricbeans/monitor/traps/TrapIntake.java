package io.fabricbeans.monitor.traps;

import io.fabricbeans.model.ComponentHealth;
import io.fabricbeans.model.EngineFallback;
import io.fabricbeans.model.EventTypes;
import io.fabricbeans.model.FabricSource;
import io.fabricbeans.model.Notice;
import io.fabricbeans.model.NoticeFeed;
import io.fabricbeans.model.NoticeSource;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import io.fabricbeans.model.TrapKind;
import io.fabricbeans.monitor.live.SnapshotHolder;
import io.fabricbeans.snapshot.Silence;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.state.saved.SavedFabric;
import io.fabricbeans.traps.EchoFilter;
import io.fabricbeans.traps.TrapCounts;
import io.fabricbeans.traps.TrapLedger;
import io.fabricbeans.traps.TrapStatistics;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes a fabric's traps from all sources, counts each once, and logs those not suppressed. */
public final class TrapIntake {
  private static final Logger LOG = System.getLogger(TrapIntake.class.getName());
  private static final int MOST_WAITING = 65_536;

  private record SavedSource(NoticeSource.Reach reach, ComponentHealth health)
      implements NoticeSource {}

  private record Delivery(Notice notice, Feed feed, Instant at) {}

  /** A source's sink. A trap may arrive before the source that sent it has been handed to us. */
  private final class Feed implements Consumer<Notice> {
    private final CompletableFuture<NoticeSource> source = new CompletableFuture<>();

    @Override
    public void accept(Notice notice) {
      if (!waiting.offer(new Delivery(notice, this, holder.now()))) {
        dropped.incrementAndGet();
        reactions.missed();
      }
    }
  }

  private final SnapshotHolder holder;
  private final TrapLedger ledger;
  private final TrapReactions reactions;
  private final Consumer<PortId> overThreshold;
  private final BlockingQueue<Delivery> waiting = new LinkedBlockingQueue<>(MOST_WAITING);
  private final AtomicLong dropped = new AtomicLong();
  private final TrapOrigins origins = new TrapOrigins();
  private final EchoFilter echoes = new EchoFilter();
  private final List<NoticeSource> logs = new CopyOnWriteArrayList<>();
  private final boolean forwardsPortTraps;
  private volatile @Nullable NoticeSource subscription;
  private volatile boolean portTrapForwarded;

  /**
   * {@code forwardsPortTraps}: whether this fabric's manager is known to forward traps 129 to 131.
   */
  public TrapIntake(
      SnapshotHolder holder,
      TrapReactions reactions,
      Consumer<PortId> overThreshold,
      boolean forwardsPortTraps) {
    this.holder = holder;
    this.ledger = holder.ledger();
    this.reactions = reactions;
    this.overThreshold = overThreshold;
    this.forwardsPortTraps = forwardsPortTraps;
  }

  public TrapLedger ledger() {
    return ledger;
  }

  /** Traps that were lost because they came faster than they could be counted. */
  public long dropped() {
    return dropped.get();
  }

  public TrapCounts counts() {
    return ledger.counts(dropped(), holder.now());
  }

  /** Takes over the counts and sources of a saved fabric. */
  public void show(SavedFabric saved) {
    ledger.show(saved.traps());
    dropped.set(saved.traps().dropped());
    NoticeSource.Reach reach =
        saved.situation().seesPortTraps() ? NoticeSource.Reach.ALL : NoticeSource.Reach.HINTS;
    saved.situation().trapSources().forEach(health -> logs.add(new SavedSource(reach, health)));
  }

  public List<ComponentHealth> sources() {
    return all().map(NoticeSource::health).toList();
  }

  /** Whether a working source can deliver traps 129 to 131, on which per-port figures rest. */
  public boolean seesPortTraps() {
    return all()
        .anyMatch(
            source ->
                (source.reach() == NoticeSource.Reach.ALL
                        || (source.reach() == NoticeSource.Reach.FORWARDED
                            && (forwardsPortTraps || portTrapForwarded)))
                    && source.health().working());
  }

  /** The figures of a port, or for port 0 of a node; empty while no source can see such traps. */
  public Optional<TrapStatistics> statistics(PortId origin) {
    boolean visible = origin.isNode() ? anySourceWorks() : seesPortTraps();
    return visible ? Optional.of(ledger.statistics(origin, holder.now())) : Optional.empty();
  }

  boolean anySourceWorks() {
    return all().anyMatch(source -> source.health().working());
  }

  public void subscribe(FabricSource source) {
    subscription = connect(source::subscribe);
  }

  public void unsubscribed() {
    subscription = null;
  }

  public void attach(NoticeFeed feed) {
    logs.add(connect(sink -> feed.attach(() -> holder.snapshot().managers().now(), sink)));
  }

  public boolean provesStaticRouting() {
    return logs.stream().anyMatch(NoticeSource::provesStaticRouting);
  }

  /** Puts into the snapshot what the master's log tells of its routing engine. */
  public void noteFallback() {
    EngineFallback fallback =
        logs.stream().flatMap(log -> Stream.ofNullable(log.fallback())).findFirst().orElse(null);
    if (!Objects.equals(fallback, holder.snapshot().managers().fallback())) {
      holder.update(snapshot -> snapshot.with(snapshot.managers().with(fallback)));
    }
  }

  public void tick(Instant now) {
    reactions.tick(now);
    noteFallback();
    for (TrapLedger.Summary summary : ledger.flush(now)) {
      String text =
          show(summary.origin())
              + ": quiet again, after "
              + Text.count(summary.hidden(), "more suppressed trap");
      holder.events().routine(EventTypes.of(summary.lastKind()), text, summary.origin());
    }
  }

  /** Works through the traps until interrupted. */
  public void serve() {
    try {
      while (true) {
        Delivery delivery = waiting.take();
        try {
          handle(delivery.notice(), delivery.feed().source.join().reach(), delivery.at());
        } catch (RuntimeException | Error e) {
          dropped.incrementAndGet();
          LOG.log(Level.ERROR, "a trap could not be handled", e);
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private NoticeSource connect(Function<Consumer<Notice>, NoticeSource> start) {
    Feed feed = new Feed();
    try {
      NoticeSource source = start.apply(feed);
      feed.source.complete(source);
      return source;
    } finally {
      feed.source.cancel(false);
    }
  }

  private Stream<NoticeSource> all() {
    return Stream.concat(Stream.ofNullable(subscription), logs.stream())
        .filter(NoticeSource::concernsThisFabric);
  }

  private void handle(Notice notice, NoticeSource.Reach reach, Instant at) {
    if (reach == NoticeSource.Reach.HINTS) {
      reactions.hint(at);
      return;
    }
    if (reach == NoticeSource.Reach.FORWARDED && notice.kind().portFault()) {
      portTrapForwarded = true;
    }
    if (!logs.isEmpty() && echoes.isEcho(notice, reach, at)) {
      return;
    }
    PortId origin = origins.of(notice, holder.snapshot().inventory());
    reactions.react(notice, origin, at);
    TrapLedger.Entry entry =
        ledger.record(origin, notice.kind(), at, origin != null && silenced(notice, origin, at));
    if (entry.logged()) {
      holder
          .events()
          .routine(EventTypes.of(notice.kind()), describe(notice, origin, entry), origin);
    }
    if (entry.crossedThreshold() && origin != null) {
      holder
          .events()
          .emit(EventTypes.PORT_OVER_THRESHOLD, show(origin) + ": over the trap threshold", origin);

      overThreshold.accept(origin);
    }
  }

  /** A switch does not say which of its links changed, so any silenced one may be meant. */
  private boolean silenced(Notice notice, PortId origin, Instant at) {
    Snapshot snapshot = holder.snapshot();
    List<Silence> silences = snapshot.interventions().silencesAt(at);
    if (silences.isEmpty()) {
      return false;
    }
    Stream<PortId> far =
        notice.kind() == TrapKind.LINK_STATE_CHANGE && origin.isNode()
            ? snapshot.inventory().baseline().farEnds(origin.node()).stream()
            : Stream.ofNullable(snapshot.inventory().farEnd(origin));
    return Stream.concat(Stream.of(origin), far)
        .anyMatch(port -> silences.stream().anyMatch(each -> each.selection().covers(port)));
  }

  private String describe(Notice notice, @Nullable PortId origin, TrapLedger.Entry entry) {
    Object sender =
        notice.portGuid() != null
            ? notice.portGuid()
            : notice.lid() != null ? "LID " + notice.lid() : "the subnet manager";
    String text =
        (origin == null ? sender : show(origin))
            + ": trap "
            + notice.number()
            + " ("
            + notice.kind().label()
            + ")";
    if (origin != null && !origin.isNode()) {
      text +=
          " from "
              + holder.snapshot().names().show(origin)
              + ", its number "
              + ledger.statistics(origin, holder.now()).count();
    }
    return text
        + (entry.hiddenBefore() > 0 ? ", after " + entry.hiddenBefore() + " suppressed" : "");
  }

  private String show(@Nullable PortId origin) {
    return origin == null ? "no known node" : holder.snapshot().inventory().showOrigin(origin);
  }
}
