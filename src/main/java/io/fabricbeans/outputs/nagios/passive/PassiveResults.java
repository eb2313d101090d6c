package io.fabricbeans.outputs.nagios.passive;

import io.fabricbeans.health.findings.Verdict;
import io.fabricbeans.model.ComponentHealth;
import io.fabricbeans.monitor.FabricListener;
import io.fabricbeans.monitor.FabricMonitor;
import io.fabricbeans.monitor.Fabrics;
import io.fabricbeans.outputs.nagios.Service;
import io.fabricbeans.outputs.nagios.ServicePlan;
import io.fabricbeans.runtime.DaemonThreads;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/** Judges the fabrics after every sweep, and keeps each receiver up to date until it is closed. */
public final class PassiveResults implements AutoCloseable {
  private static final Logger LOG = System.getLogger(PassiveResults.class.getName());

  /** Verdicts also change with time and traps alone. */
  private static final Duration TICK = Duration.ofSeconds(1);

  private static final Duration RETRY = Duration.ofSeconds(2);

  private static final Duration LONGEST_TRY = Duration.ofSeconds(12);

  /** Judging gets at most a third of a core, and a twentieth while no sweep brings news. */
  private static final int REST_PER_WORK = 2;

  private static final int IDLE_PER_WORK = 17;

  private record Line(ResultSender sender, SendSchedule schedule) {}

  private final Fabrics fabrics;
  private final ServiceVerdicts judge;
  private final boolean eachHost;
  private final List<Line> lines;
  private final List<Supplier<ComponentHealth>> healths;
  private final Semaphore news = new Semaphore(0);
  private final Thread thread = DaemonThreads.create("passive-results", this::run);
  private final FabricListener listener =
      new FabricListener() {
        @Override
        public void published(FabricMonitor fabric) {
          news.release();
        }
      };

  /** Starts to send. Each receiver shows in the {@code monitor} check from now on. */
  public PassiveResults(
      Fabrics fabrics, ServicePlan plan, boolean eachHost, List<Receiver> receivers) {
    this.fabrics = fabrics;
    this.judge = new ServiceVerdicts(fabrics, plan);
    this.eachHost = eachHost;
    this.lines =
        receivers.stream()
            .map(
                each ->
                    new Line(new ResultSender(each, RETRY, LONGEST_TRY), new SendSchedule(plan)))
            .toList();
    this.healths =
        lines.stream().<Supplier<ComponentHealth>>map(line -> line.sender()::health).toList();
    healths.forEach(fabrics.health()::watch);
    fabrics.addListener(listener);
    thread.start();
  }

  @Override
  public void close() {
    healths.forEach(fabrics.health()::unwatch);
    fabrics.removeListener(listener);
    thread.interrupt();
    lines.forEach(line -> line.sender().close());
  }

  private void run() {
    try {
      while (true) {
        news.drainPermits();
        long start = System.nanoTime();
        try {
          round();
        } catch (RuntimeException | Error e) {
          LOG.log(Level.ERROR, "cannot judge the checks for passive results", e);
        }
        long took = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
        Thread.sleep(took * REST_PER_WORK);
        news.tryAcquire(Math.max(TICK.toMillis(), took * IDLE_PER_WORK), TimeUnit.MILLISECONDS);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void round() {
    Instant now = fabrics.now();
    Set<Service> services = new HashSet<>();
    BiConsumer<Line, Map<Service, Verdict>> post =
        (line, verdicts) -> {
          services.addAll(verdicts.keySet());
          line.schedule().offer(verdicts, now, line.sender()::offer);
        };
    for (Line line : lines) {
      // News of a receiver's outage could reach it only once it was no longer true.
      ResultSender sender = line.sender();
      boolean cutOff = sender.cutOff();
      post.accept(line, judge.monitor(part -> !(cutOff && part.name().equals(sender.name()))));
    }
    Map<Service, Verdict> checks = judge.checks();
    lines.forEach(line -> post.accept(line, checks));
    Map<Service, Verdict> hosts = eachHost ? judge.hosts() : Map.of();
    for (Line line : lines) {
      post.accept(line, hosts);
      line.schedule().retain(services);
      line.sender().retain(services);
    }
  }
}
