package io.fabricbeans.infiniband.transport;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.infiniband.mad.ClassPortInfo;
import io.fabricbeans.infiniband.mad.Mad;
import io.fabricbeans.infiniband.mad.MadClass;
import io.fabricbeans.infiniband.mad.SmInfo;
import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.MadStatistics;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Overlaps requests within the {@link MadLimits}, and owns transaction IDs, deadlines and retries.
 * It has no thread: replies are handled, and callbacks run, on whichever one calls {@link #run} or
 * {@link #pump}. One thread at a time may use it.
 */
public final class MadScheduler implements AutoCloseable {
  /** A busy agent is asked again this often, within one timeout. */
  private static final int MAX_DEFERRALS = 8;

  /** Asking the host about its port takes many file reads, so a run of timeouts shares one. */
  private static final long PORT_CHECK_NANOS = Duration.ofMillis(250).toNanos();

  /** How many arrivals one {@link #pump} handles, so that a trap storm cannot hold it for ever. */
  private static final int PUMP_BATCH = 1024;

  private final MadTransport transport;
  private final MadLimits limits;
  private final long timeoutNanos;
  private final ReplyTimes times;
  private final Window smps;
  private final Window general;
  private final Mad outgoing = new Mad();

  private final InFlight inFlight = new InFlight();

  private final Deque<Request> deferred = new ArrayDeque<>();
  private final Deque<Request> probes = new ArrayDeque<>();
  private final RequestLog log = new RequestLog();
  private final AtomicLong sent = new AtomicLong();
  private final AtomicLong timeouts = new AtomicLong();
  private final AtomicLong dropped = new AtomicLong();

  private Consumer<Arrival.Received> reports = report -> {};
  private HostPort port;
  private long portCheckedAt = System.nanoTime() - PORT_CHECK_NANOS;
  private Backlog backlog = Backlog.NONE;

  private boolean retryExpected;
  private int lastTransactionId;
  private int awaited;
  private volatile boolean cancelled;

  /** Takes over {@code transport}, which is open on {@code port}. */
  public MadScheduler(MadTransport transport, HostPort port, MadLimits limits) {
    this.transport = transport;
    this.port = port;
    this.limits = limits;
    this.timeoutNanos = limits.timeout().toNanos();
    this.times = new ReplyTimes(timeoutNanos);
    this.smps = new Window(limits.smpWindow(), limits.perNode());
    this.general = new Window(limits.counterWindow(), limits.perNode());
  }

  /** Queues a request. Exactly one of its two callbacks runs later, and may queue more. */
  public void submit(Request request) {
    NodeQueue lane = request.madClass.smp() ? request.target.smps : request.target.general;
    lane.add(request);
    windowOf(request).offer(lane);
    awaited += request.awaited ? 1 : 0;
  }

  /** Works until every request has ended, those in the background aside. */
  public void run() throws FabricException {
    run(Backlog.NONE);
  }

  /** The same, until {@code more} has nothing left either. */
  public void run(Backlog more) throws FabricException {
    backlog = more;
    try {
      do {
        dispatch();
        while (awaited > 0) {
          if (cancelled || Thread.currentThread().isInterrupted()) {
            throw new FabricException("the sweep through " + port.label() + " was interrupted");
          }
          step(millisUntilDue());
        }
        // Requests in the background may have filled a small window.
      } while (more.advance(true, true));
    } finally {
      backlog = Backlog.NONE;
    }
  }

  /**
   * Does what can be done without waiting.
   *
   * @return whether anything had arrived
   */
  public boolean pump() throws FabricException {
    dispatch();
    int arrivals = 0;
    while (arrivals < PUMP_BATCH && step(0)) {
      arrivals++;
    }
    return arrivals > 0;
  }

  /** Handles one arrival, if that comes within a millisecond, and says whether it did. */
  public boolean awaitOne() throws FabricException {
    dispatch();
    return step(1);
  }

  /** Makes {@link #run} throw, now and from now on. Any thread may call this. */
  public void cancel() {
    cancelled = true;
  }

  /**
   * Hands each Report to {@code listener}, once it has been acknowledged.
   *
   * @return false if another process on this port has the Reports
   */
  public boolean claimReports(Consumer<Arrival.Received> listener) throws FabricException {
    reports = listener;
    return transport.claimReports();
  }

  /** What the host last said about our port. */
  public HostPort port() {
    return port;
  }

  /** Asks the host about our port, and fails if it has lost its link. */
  public HostPort rereadPort() throws FabricException {
    port = transport.port();
    if (!port.linked()) {
      throw port.linkLost();
    }
    return port;
  }

  /** How many planes our port has. */
  public int planes() {
    return transport.planes();
  }

  public Map<Integer, String> closedPlanes() {
    return transport.closedPlanes();
  }

  public RequestLog log() {
    return log;
  }

  /** Any thread may ask. */
  public MadStatistics statistics() {
    return new MadStatistics(sent.get(), timeouts.get(), dropped.get());
  }

  private boolean step(int waitMillis) throws FabricException {
    Arrival arrival = transport.receive(waitMillis);
    if (arrival != null) {
      accept(arrival);
    }
    meetDeadlines();
    dispatch();
    return arrival != null;
  }

  private void dispatch() throws FabricException {
    do {
      for (Request request = nextToGo(); request != null; request = nextToGo()) {
        request.inWindow = true;
        send(request);
        if (request.probe && request.inWindow) {
          probes.add(request);
        }
      }
    } while (backlog.advance(smps.hasRoom(), general.hasRoom()));
  }

  private @Nullable Request nextToGo() {
    Request smp = smps.take();
    return smp != null ? smp : general.take();
  }

  private void send(Request request) throws FabricException {
    if (!request.prepare()) {
      fail(request, Failure.SKIPPED);
      return;
    }
    if (!transport.register(request.madClass)) {
      fail(request, Failure.UNSUPPORTED);
      return;
    }
    // The kernel refuses an ID that it still waits for, so every attempt takes a new one.
    int id = ++lastTransactionId;
    request.writeTo(outgoing);
    outgoing.set(Mad.TRANSACTION_ID_LOW, id);
    request.sentAt = System.nanoTime();
    long wait = times.waitNanos(request);
    request.dueAt = request.sentAt + wait;
    transport.send(outgoing, request.address, (int) Math.min(wait / 1_000_000, Integer.MAX_VALUE));
    inFlight.add(id, request);
    sent.incrementAndGet();
  }

  private void accept(Arrival arrival) throws FabricException {
    Mad mad = arrival.mad();
    if (mad.length() < Mad.HEADER_SIZE) {
      dropped.incrementAndGet();
    } else if (!(arrival instanceof Arrival.Received received)) {
      Request request = inFlight.remove(mad.get(Mad.TRANSACTION_ID_LOW));
      if (request != null) {
        timedOut(request);
      }
    } else if (mad.get(Mad.METHOD) == Mad.REPORT
        && mad.madClass() == MadClass.SUBNET_ADMINISTRATION) {
      transport.send(mad.response(0), received.from(), 0);
      reports.accept(received);
    } else if (mad.get(Mad.METHOD) == Mad.GET
        && mad.madClass() != null
        && mad.carries(SmInfo.ATTRIBUTE)) {
      // The kernel refuses this for us. ibsim passes it on, and OpenSM would wait for ever.
      transport.send(mad.response(Mad.STATUS_UNSUPPORTED), received.from(), 0);
    } else if (!acceptReply(mad)) {
      dropped.incrementAndGet();
    }
  }

  /** A reply that is not accepted leaves its request waiting: the true one may yet come. */
  private boolean acceptReply(Mad reply) throws FabricException {
    int id = reply.get(Mad.TRANSACTION_ID_LOW);
    Request request = inFlight.get(id);
    if (request == null || !request.isAnsweredBy(reply)) {
      return false;
    }
    int status = reply.get(Mad.STATUS);
    if (status == 0 && !request.isSatisfiedBy(reply)) {
      return false;
    }
    inFlight.remove(id);
    times.noteReply(request);
    if (request.madClass != MadClass.SUBNET_ADMINISTRATION) {
      request.target.noteAnswer(request.timeouts);
    }
    if (status == 0) {
      log.note(request, RequestLog.ANSWERED, reply);
      release(request);
      request.deliver(reply);
    } else {
      refused(request, reply, status);
    }
    return true;
  }

  private void refused(Request request, Mad reply, int status) throws FabricException {
    request.status = status;
    boolean patient = request.deferrals++ < MAX_DEFERRALS;
    if (patient && (status & Mad.STATUS_BUSY) != 0) {
      request.dueAt = System.nanoTime() + timeoutNanos / MAX_DEFERRALS;
      deferred.add(request);
    } else if (patient
        && (status & Mad.STATUS_REDIRECT) != 0
        && !request.madClass.smp()
        && request.holds(reply, ClassPortInfo.ATTRIBUTE)) {
      request.address = request.address.redirected(reply.data(), port);
      send(request);
    } else {
      log.note(request, RequestLog.REFUSED, reply);
      fail(request, Failure.ofStatus(status));
    }
  }

  private void meetDeadlines() throws FabricException {
    long now = System.nanoTime();
    while (!deferred.isEmpty() && deferred.element().dueAt - now <= 0) {
      send(deferred.remove());
    }
    while (!probes.isEmpty() && (!probes.element().inWindow || nanosUntilProbeIsLost(now) <= 0)) {
      leaveWindow(probes.remove());
    }
    if (inFlight.overdue(now) == null) {
      return;
    }
    // After a pause of our own, replies that came in time may still be waiting to be read.
    for (int unread = inFlight.size(); unread > 0; unread--) {
      Arrival arrival = transport.receive(0);
      if (arrival == null) {
        break;
      }
      accept(arrival);
    }
    for (Integer id = inFlight.overdue(now); id != null; id = inFlight.overdue(now)) {
      timedOut(requireNonNull(inFlight.remove(id)));
    }
  }

  /**
   * A probe that is far later than any reply fills no buffer, so it gives up its place in the
   * window and waits out its timeout aside. Hundreds of ports may face a few dead switches.
   */
  private long nanosUntilProbeIsLost(long now) {

    return probes.isEmpty() ? Long.MAX_VALUE : probes.element().sentAt + times.probeNanos() - now;
  }

  private void timedOut(Request request) throws FabricException {
    timeouts.addAndGet(request.answerOwed ? 1 : 0);
    long now = System.nanoTime();
    if (request.awaited && now - portCheckedAt >= PORT_CHECK_NANOS) {
      portCheckedAt = now;
      HostPort before = port;
      // A port that fell back to Init has bounced, and no request sent to a LID can leave it.
      if (!rereadPort().active() && before.active()) {
        throw port.linkLost();
      }
    }
    if (request.retried
        && request.timeouts++ < limits.retries() + request.extraRetries.getAsInt()) {
      send(request);
    } else {
      log.note(request, RequestLog.IGNORED, null);
      fail(request, Failure.SILENT);
    }
  }

  private int millisUntilDue() {
    long now = System.nanoTime();
    long wait = Math.min(timeoutNanos, inFlight.nanosUntilDue(now));
    wait = Math.min(wait, nanosUntilProbeIsLost(now));
    if (!deferred.isEmpty()) {
      wait = Math.min(wait, deferred.element().dueAt - now);
    }
    // Short enough to notice a cancellation, whatever the timeout.
    return (int) Math.max(0, Math.min(wait / 1_000_000 + 1, 200));
  }

  private void fail(Request request, Failure failure) {
    release(request);
    request.onFailure.accept(failure);
  }

  private void release(Request request) {
    leaveWindow(request);
    awaited -= request.awaited ? 1 : 0;
  }

  private void leaveWindow(Request request) {
    if (request.inWindow) {
      request.inWindow = false;
      windowOf(request).release(request.target);
      smps.offer(request.target.smps);
      general.offer(request.target.general);
    }
  }

  private Window windowOf(Request request) {
    return request.madClass.smp() ? smps : general;
  }

  /** Sends one request ahead of whatever is queued, just before closing. Its reply is ignored. */
  public void sendLast(Request request) throws FabricException {
    if (request.wanted.getAsBoolean()) {
      send(request);
    }
  }

  /** Says, before closing, that the port has failed and is likely to be opened again soon. */
  public void expectRetry() {
    retryExpected = true;
  }

  /** Lets what is in flight land, since a reply to a closed port crashes ibsim's client. */
  @Override
  public void close() {
    try {
      while (inFlight.size() > 0) {
        Arrival arrival = transport.receive(millisUntilDue());
        if (arrival != null) {
          inFlight.remove(arrival.mad().get(Mad.TRANSACTION_ID_LOW));
        }
        Integer overdue = inFlight.overdue(System.nanoTime());
        if (overdue != null) {
          inFlight.remove(overdue);
        }
      }
    } catch (FabricException lost) {
      System.getLogger(MadScheduler.class.getName()).log(Level.DEBUG, "closing a lost port", lost);
    } finally {
      if (retryExpected) {
        transport.closeForRetry();
      } else {
        transport.close();
      }
    }
  }
}
