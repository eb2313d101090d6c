package io.fabricbeans.infiniband.sim;

import io.fabricbeans.infiniband.mad.Mad;
import io.fabricbeans.infiniband.mad.MadClass;
import io.fabricbeans.infiniband.transport.Arrival;
import io.fabricbeans.infiniband.transport.HostPort;
import io.fabricbeans.infiniband.transport.MadAddress;
import io.fabricbeans.infiniband.transport.MadTransport;
import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.Plane;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * An open local port of the simulator. A request is answered as it is sent, and the reply waits
 * here until it is due, so the simulator needs no thread of its own.
 */
final class SimulatedTransport implements MadTransport {
  private static final int MAX_UNANSWERED_REPORTS = 50_000;
  private static final int REPORT_RESENDS = 3;
  private static final long KERNELS_HALF = 0x0000_0007_0000_0000L;

  /**
   * Something on its way to the client.
   *
   * @param holder the node in whose queue the request counts until then
   * @param attempt from 1 for a Report, else 0
   */
  private record Pending(
      long due, long order, Arrival arrival, @Nullable Device holder, int attempt) {}

  private final Subnet subnet;
  private final Conditions conditions;
  private final Simulator host;
  private final DevicePort local;
  private final Queue<Pending> pending =
      new PriorityQueue<>(Comparator.comparingLong(Pending::due).thenComparingLong(Pending::order));
  private final Set<Long> unansweredReports = new HashSet<>();
  private @Nullable Thread waiter;
  private long order;
  private boolean closed;

  SimulatedTransport(Subnet subnet, Simulator host, DevicePort local) {
    this.subnet = subnet;
    this.conditions = subnet.conditions;
    this.host = host;
    this.local = local;
  }

  @Override
  public void send(Mad mad, MadAddress to, int timeoutMillis) throws FabricException {
    synchronized (subnet) {
      requireOpen();
      if (mad.get(Mad.METHOD) == Mad.REPORT_RESPONSE) {
        if (subnet.route(local, to.lid()) != null
            && !conditions.loses()
            && unansweredReports.remove(mad.getLong(Mad.TRANSACTION_ID))) {
          conditions.reportsAnswered++;
        }
        return;
      }
      Mad request = mad.copy();
      request.set(Mad.TRANSACTION_ID, KERNELS_HALF | request.getLong(Mad.TRANSACTION_ID_LOW));
      count(request);
      if (!exchange(request, to, TimeUnit.MILLISECONDS.toNanos(timeoutMillis))) {
        expire(request, timeoutMillis);
      }
      while (!conditions.triggers.isEmpty()
          && conditions.triggers.firstKey() <= conditions.requests()) {
        conditions.triggers.pollFirstEntry().getValue().run();
      }
    }
  }

  private void count(Mad request) {
    MadClass madClass = request.madClass();
    if (madClass == MadClass.SUBNET_ADMINISTRATION) {
      conditions.saRequests++;
      return;
    }
    if (madClass == MadClass.PERFORMANCE || madClass == MadClass.VENDOR) {
      conditions.counterRequests++;
    } else {
      conditions.smps++;
    }
    conditions.sets += request.get(Mad.METHOD) == Mad.SET ? 1 : 0;
  }

  /** Whether a reply will come in time. */
  private boolean exchange(Mad request, MadAddress to, long timeoutNanos) {
    DevicePort entry = Delivery.destination(subnet, local, request, to);
    if (entry == null || conditions.loses()) {
      return false;
    }
    Device node = entry.device;
    if (overflows(node, request)) {
      conditions.queueDrops++;
      return false;
    }
    Mad reply = Delivery.answer(subnet, local, request, to, entry);
    // A request that disabled a port may have cut its own way back.
    boolean cutOff =
        request.get(Mad.METHOD) == Mad.SET
            && Delivery.destination(subnet, local, request, to) == null;
    if (reply == null || cutOff || timeoutNanos == 0 || conditions.loses()) {
      return false;
    }
    long latency =
        conditions.latencyNanos
            + (request.madClass() == MadClass.SUBNET_ADMINISTRATION
                ? conditions.administratorNanos
                : 0);
    List<Mad> replies =
        conditions.tampering == null ? List.of(reply) : conditions.tampering.apply(reply);
    for (int n = 0; n < replies.size(); n++) {
      enqueue(latency, new Arrival.Received(replies.get(n), to), n == 0 ? node : null, 0);
    }
    // Only time can tell the sender that a slow administrator is late.
    return !replies.isEmpty() && conditions.latencyNanos <= timeoutNanos;
  }

  private static boolean isSmp(Mad mad) {
    MadClass madClass = mad.madClass();
    return madClass != null && madClass.smp();
  }

  private boolean overflows(Device node, Mad request) {
    if (node.queued >= node.queueLimit) {
      return true;
    }
    return pending.size() >= conditions.smpQueueLimit
        && isSmp(request)
        && pending.stream().filter(each -> each.holder != null && isSmp(each.arrival.mad())).count()
            >= conditions.smpQueueLimit;
  }

  private void expire(Mad request, int timeoutMillis) {
    if (timeoutMillis > 0 && conditions.expiry != SimulatedNetwork.Expiry.NEVER) {
      long delay =
          conditions.expiry == SimulatedNetwork.Expiry.AT_ONCE
              ? 0
              : TimeUnit.MILLISECONDS.toNanos(timeoutMillis);
      enqueue(delay, new Arrival.Expired(request.cutTo(Mad.HEADER_SIZE)), null, 0);
    }
  }

  /** Under the lock: the administrator sends a Report, and repeats it until it is answered. */
  void report(Mad report, MadAddress from) {
    conditions.reports++;
    if (unansweredReports.size() < MAX_UNANSWERED_REPORTS) {
      unansweredReports.add(report.getLong(Mad.TRANSACTION_ID));
      enqueue(conditions.latencyNanos, new Arrival.Received(report, from), null, 1);
    }
  }

  private void enqueue(long delayNanos, Arrival arrival, @Nullable Device holder, int attempt) {
    if (holder != null) {
      conditions.mostQueued = Math.max(conditions.mostQueued, ++holder.queued);
    }
    pending.add(new Pending(System.nanoTime() + delayNanos, order++, arrival, holder, attempt));
    wake();
  }

  private void wake() {
    if (waiter != null) {
      LockSupport.unpark(waiter);
      waiter = null;
    }
  }

  @Override
  public @Nullable Arrival receive(int waitMillis) throws FabricException {
    long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(waitMillis);
    while (true) {
      long pause;
      synchronized (subnet) {
        waiter = null;
        requireOpen();
        long now = System.nanoTime();
        Arrival arrival = takeDue(now);
        if (arrival != null || now - deadline >= 0 || Thread.currentThread().isInterrupted()) {
          return arrival;
        }
        pause =
            Math.min(
                deadline - now, pending.isEmpty() ? Long.MAX_VALUE : pending.element().due - now);
        waiter = Thread.currentThread();
      }
      LockSupport.parkNanos(pause);
    }
  }

  private @Nullable Arrival takeDue(long now) {
    while (!pending.isEmpty() && pending.element().due - now <= 0) {
      Pending next = pending.remove();
      if (next.holder != null) {
        next.holder.queued--;
      }
      if (next.attempt == 0) {
        return next.arrival;
      }
      if (sendsReport(next) && next.arrival instanceof Arrival.Received report) {
        return new Arrival.Received(report.mad().copy(), report.from());
      }
    }
    return null;
  }

  private boolean sendsReport(Pending report) {
    long id = report.arrival.mad().getLong(Mad.TRANSACTION_ID);
    if (report.attempt > 1 + REPORT_RESENDS) {
      unansweredReports.remove(id);
    }
    if (!unansweredReports.contains(id)) {
      return false;
    }
    conditions.reportsResent += report.attempt > 1 ? 1 : 0;
    enqueue(conditions.resendNanos, report.arrival, null, report.attempt + 1);
    return !conditions.loses();
  }

  @Override
  public HostPort port() throws FabricException {
    synchronized (subnet) {
      requireOpen();
      return host.describe(local);
    }
  }

  @Override
  public int planes() {
    return local.device.hasPlanes && host.describe(local).unusable() == null ? Plane.COUNT : 1;
  }

  @Override
  public boolean claimReports() throws FabricException {
    synchronized (subnet) {
      requireOpen();
      return subnet.administrator.claimReports(local, this);
    }
  }

  private void requireOpen() throws FabricException {
    if (closed) {
      throw new FabricException("the simulated local port is closed or has been removed");
    }
  }

  boolean isOn(DevicePort port) {
    return local.equals(port);
  }

  @Override
  public void close() {
    synchronized (subnet) {
      closed = true;
      for (Pending each : pending) {
        if (each.holder != null) {
          each.holder.queued--;
        }
      }
      pending.clear();
      subnet.administrator.releaseReports(local, this);
      host.forget(this);
      wake();
    }
  }
}
