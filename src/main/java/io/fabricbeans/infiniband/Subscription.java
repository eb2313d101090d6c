package io.fabricbeans.infiniband;

import io.fabricbeans.infiniband.mad.InformInfo;
import io.fabricbeans.infiniband.mad.Mad;
import io.fabricbeans.infiniband.mad.MadClass;
import io.fabricbeans.infiniband.mad.NoticeAttribute;
import io.fabricbeans.infiniband.transport.Arrival;
import io.fabricbeans.infiniband.transport.Failure;
import io.fabricbeans.infiniband.transport.MadScheduler;
import io.fabricbeans.infiniband.transport.Request;
import io.fabricbeans.model.ComponentHealth;
import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.Notice;
import io.fabricbeans.model.NoticeSource;
import io.fabricbeans.runtime.DaemonThreads;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/**
 * Keeps the subnet administrator forwarding traps to us. A subscription dies unnoticed with its
 * manager, and an identical one is harmless, so it is simply made again every few seconds.
 */
final class Subscription implements NoticeSource {
  private static final String NAME = "SA subscription";
  private static final long RENEWAL_NANOS = Duration.ofSeconds(3).toNanos();
  private static final long RETRY_NANOS = Duration.ofSeconds(1).toNanos();

  /**
   * How long a Report may wait between sweeps. A thread that waited on the port itself would keep a
   * sweep from starting.
   */
  private static final long LISTENING_PAUSE_NANOS = Duration.ofMillis(5).toNanos();

  /** The kernel logs each refused claim of the Reports, so they come ever more rarely. */
  private static final long LONGEST_CLAIM_PAUSE_NANOS = Duration.ofMinutes(1).toNanos();

  /** A manager that is routing answers nobody, and keeps its subscriptions. */
  private static final int UNANSWERED_RENEWALS_BORNE = 2;

  /** How long we may take to answer a Report: 4.096 microseconds times two to this, about 1 s. */
  private static final int RESPONSE_TIME = 18;

  private final MadScheduler scheduler;
  private final LocalEnd local;
  private final Reach reach;
  private final Consumer<Notice> sink;
  private final RecentReports recent = new RecentReports();
  private volatile ComponentHealth health = new ComponentHealth(NAME, false, "not yet subscribed");
  private final LongSupplier nanos;
  private long dueAt;
  private long claimPauseNanos = RETRY_NANOS;
  private int unansweredRenewals;
  private boolean renewing;
  private boolean everSent;
  private boolean ended;

  Subscription(
      MadScheduler scheduler,
      LocalEnd local,
      Reach reach,
      Consumer<Notice> sink,
      LongSupplier nanos) {
    this.nanos = nanos;
    this.dueAt = nanos.getAsLong();
    this.scheduler = scheduler;
    this.local = local;
    this.reach = reach;
    this.sink = sink;
  }

  @Override
  public Reach reach() {
    return reach;
  }

  @Override
  public ComponentHealth health() {
    return health;
  }

  /**
   * Subscribes, and starts the thread that renews the subscription and answers Reports between
   * sweeps. The first attempt is awaited, so that no trap is missed and the health is known.
   */
  void keepUp(SharedPort port) {
    SharedPort.Work<Boolean> first =
        () -> {
          port.beforeClosing(this::unsubscribe);
          renewIfDue(true);
          scheduler.run();
          return true;
        };
    if (tend(port, first)) {
      DaemonThreads.create("fabricbeans-reports-" + local.label(), () -> listen(port)).start();
    }
  }

  private void listen(SharedPort port) {
    SharedPort.Work<Boolean> turn =
        () -> {
          renewIfDue(false);
          return scheduler.pump();
        };
    while (!port.isClosed()) {
      if (!tend(port, turn)) {
        LockSupport.parkNanos(LISTENING_PAUSE_NANOS);
      }
    }
  }

  /** A failure here has no caller to go to, so it shows in the health and in the next sweep. */
  private boolean tend(SharedPort port, SharedPort.Work<Boolean> work) {
    try {
      return port.use(work);
    } catch (FabricException lost) {
      end(String.valueOf(lost.getMessage()));
      return false;
    }
  }

  /** Queues a renewal if it is time for one. */
  void renewIfDue(boolean awaited) throws FabricException {
    if (renewing || nanos.getAsLong() - dueAt < 0) {
      return;
    }
    renewing = true;
    if (!scheduler.claimReports(this::report)) {
      String why =
          "another process receives the Reports of "
              + local.label()
              + ": stop it, use another port, or set fabricbeans.traps.opensm-log";
      finish(new ComponentHealth(NAME, false, why), claimPauseNanos);
      claimPauseNanos = Math.min(2 * claimPauseNanos, LONGEST_CLAIM_PAUSE_NANOS);
      return;
    }
    // The master's LID, or ours, may have changed since the last time.
    if (!local.sendsSmps()) {
      local.takeHostsWord();
      subscribe(awaited);
      return;
    }
    submit(
        local
            .ownPortInfo(() -> subscribe(awaited))
            .otherwise(failure -> failed(local.label() + " does not answer: check the adapter")),
        awaited);
  }

  private void subscribe(boolean awaited) {
    everSent = true;
    submit(
        informInfo(true)
            .onlyIf(() -> !ended && local.administrator().addressable())
            .then(reply -> subscribed())
            .otherwise(this::notRenewed),
        awaited);
  }

  private void submit(Request request, boolean awaited) {
    local.submit(awaited ? request : request.inBackground());
  }

  private Request informInfo(boolean subscribe) {
    return local
        .administrator()
        .request(InformInfo.ATTRIBUTE)
        .set()
        .with(
            mad ->
                // All ones in a field matches every trap.
                mad.data()
                    .set(InformInfo.LID_RANGE_BEGIN, -1)
                    .set(InformInfo.TYPE, -1)
                    .set(InformInfo.TRAP_NUMBER, -1)
                    .set(InformInfo.PRODUCER, -1)
                    .set(InformInfo.IS_GENERIC, 1)
                    .set(InformInfo.SUBSCRIBE, subscribe ? 1 : 0)
                    .set(InformInfo.QP, 1)
                    .set(InformInfo.RESPONSE_TIME, RESPONSE_TIME));
  }

  private void notRenewed(Failure failure) {
    boolean unanswered = failure == Failure.SILENT || failure == Failure.BUSY;
    if (unanswered && health.working() && unansweredRenewals++ < UNANSWERED_RENEWALS_BORNE) {
      recent.clear();
      finish(health, RETRY_NANOS);
    } else {
      failed(reason(failure));
    }
  }

  private void subscribed() {
    unansweredRenewals = 0;
    local.administrator().noteAnswer();
    String detail = "subscribed at LID " + local.facts().smLid();
    if (reach != Reach.ALL) {
      detail +=
          "; OpenSM forwards neither traps 129 to 131 nor quick repeats, which only its log shows";
    }
    finish(new ComponentHealth(NAME, true, detail), RENEWAL_NANOS);
  }

  private static String reason(Failure failure) {
    return switch (failure) {
      case SKIPPED -> "no subnet manager has set our port up: start one";
      case SILENT, BUSY ->
          "the subnet administrator does not answer: check the master subnet manager";
      case REFUSED, UNSUPPORTED -> "the subnet administrator refused it: see the manager's log";
    };
  }

  private void failed(String why) {
    // The next manager may number its Reports from the start again.
    recent.clear();
    finish(new ComponentHealth(NAME, false, why), RETRY_NANOS);
  }

  private void finish(ComponentHealth now, long pauseNanos) {
    if (!ended) {
      health = now;
    }
    renewing = false;
    dueAt = nanos.getAsLong() + pauseNanos;
  }

  private void report(Arrival.Received report) {
    Mad mad = report.mad();
    int size = MadClass.SUBNET_ADMINISTRATION.dataOffset() + NoticeAttribute.ATTRIBUTE.size();
    if (ended || !mad.carries(NoticeAttribute.ATTRIBUTE) || mad.length() < size) {
      return;
    }
    Notice notice = NoticeDecoder.decode(mad.data());
    long id = mad.getLong(Mad.TRANSACTION_ID);
    if (recent.isNew(report.from().lid(), id, notice, nanos.getAsLong())) {
      sink.accept(notice);
    }
  }

  /** Delivers no more, and says why. */
  private void end(String why) {
    ended = true;
    health = new ComponentHealth(NAME, false, why);
  }

  /** Without this, the subscription would outlive the process. */
  private void unsubscribe(String why) throws FabricException {
    end(why);
    if (everSent) {
      scheduler.sendLast(informInfo(false));
    }
  }
}
