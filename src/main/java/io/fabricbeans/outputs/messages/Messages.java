package io.fabricbeans.outputs.messages;

import static java.util.Objects.requireNonNullElse;

import io.fabricbeans.model.FabricEvent;
import io.fabricbeans.monitor.FabricListener;
import io.fabricbeans.monitor.FabricMonitor;
import io.fabricbeans.monitor.Fabrics;
import io.fabricbeans.runtime.CoalescingTask;
import io.fabricbeans.runtime.DaemonThreads;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/** Looks at the alerts when they change, and keeps each receiver told until it is closed. */
public final class Messages implements AutoCloseable {
  /** What fails within this time of a first alert is in one message with it. */
  private static final Duration GATHER = Duration.ofMillis(500);

  /** The monitor check raises no events, and retries fall due with time alone. */
  private static final Duration TICK = Duration.ofSeconds(1);

  private static final String FINDING_EVENTS = "fabricbeans.finding.";

  private final Fabrics fabrics;
  private final String ownUrl;
  private final AlertWatch watch;
  private final CoalescingTask looking = new CoalescingTask("messages", this::lookUnlessGathering);
  private final ScheduledExecutorService timer =
      new ScheduledThreadPoolExecutor(
          1, DaemonThreads.named("messages-timer"), new ThreadPoolExecutor.DiscardPolicy());
  private final AtomicBoolean gathering = new AtomicBoolean();

  /** By name. One whose receiver is taken away stays, since it may still be sending. */
  private final Map<String, Dispatch> dispatches = new ConcurrentHashMap<>();

  private final FabricListener listener =
      new FabricListener() {
        @Override
        public void happened(FabricMonitor fabric, FabricEvent event) {
          if (event.type().startsWith(FINDING_EVENTS)) {
            gather();
          }
        }
      };

  /** Tells nobody until it has a plan and is started. {@code ownUrl} is where the page listens. */
  public Messages(Fabrics fabrics, String ownUrl) {
    this.fabrics = fabrics;
    this.ownUrl = ownUrl;
    this.watch = new AlertWatch(fabrics);
    fabrics.health().watch(looking::health);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // it only asks for a look, which cannot fail
  public void start() {
    fabrics.addListener(listener);
    timer.scheduleWithFixedDelay(looking::request, 0, TICK.toMillis(), TimeUnit.MILLISECONDS);
  }

  /**
   * Replaces the receivers. One that keeps its name keeps what it has been told and what waits for
   * it. Each shows in the {@code monitor} check.
   */
  public synchronized void use(MessagePlan plan) {
    Set<Dispatch> unused = new HashSet<>(dispatches.values());
    if (!plan.receivers().isEmpty()) {
      Sender sender = Sender.here(requireNonNullElse(plan.pageUrl(), ownUrl));
      for (MessageReceiver receiver : plan.receivers()) {
        Dispatch dispatch =
            dispatches.computeIfAbsent(receiver.name(), name -> open(receiver, sender));
        dispatch.use(receiver, sender);
        unused.remove(dispatch);
      }
    }
    unused.forEach(Dispatch::retire);
  }

  @Override
  public void close() {
    fabrics.removeListener(listener);
    timer.shutdownNow();
    try {
      looking.close();
      dispatches.values().forEach(Dispatch::retire);
      for (Dispatch dispatch : dispatches.values()) {
        dispatch.close();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** Looks at the alerts now, and puts what is news into the outboxes. */
  synchronized void look() {
    List<Dispatch> inUse = dispatches.values().stream().filter(Dispatch::inUse).toList();
    if (!inUse.isEmpty()) {
      OpenAlerts open = watch.look();
      inUse.forEach(dispatch -> dispatch.offer(open));
    }
  }

  /** In place of the threads, for a caller that looks by hand. */
  void sendWhatIsDue() {
    dispatches.values().forEach(Dispatch::sendWhatIsDue);
  }

  private Dispatch open(MessageReceiver receiver, Sender sender) {
    Dispatch dispatch = new Dispatch(receiver, sender, fabrics.store(), fabrics.clock());
    fabrics.health().watch(dispatch::health);
    return dispatch;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // it only asks for a look, which cannot fail
  private void gather() {
    if (!gathering.getAndSet(true)) {
      timer.schedule(
          () -> {
            gathering.set(false);
            looking.request();
          },
          GATHER.toMillis(),
          TimeUnit.MILLISECONDS);
    }
  }

  private void lookUnlessGathering() {
    if (!gathering.get()) {
      look();
      dispatches.values().forEach(Dispatch::wake);
    }
  }
}
