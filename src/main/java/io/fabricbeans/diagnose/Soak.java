package io.fabricbeans.diagnose;

import io.fabricbeans.formats.FormatException;
import io.fabricbeans.model.AttachmentFinder;
import io.fabricbeans.model.Durations;
import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.NoticeFeed;
import io.fabricbeans.model.Text;
import io.fabricbeans.monitor.DisablePolicy;
import io.fabricbeans.monitor.FabricListener;
import io.fabricbeans.monitor.FabricMonitor;
import io.fabricbeans.monitor.Fabrics;
import io.fabricbeans.monitor.MonitorSettings;
import io.fabricbeans.runtime.DaemonThreads;
import io.fabricbeans.state.saved.Anonymizer;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Discovers every fabric of this host, polls it for a while, and reads its physical layer and its
 * tables once. It drives the daemon's own monitors by hand, so all that they find, it finds.
 */
public final class Soak {
  /** The physical layer is read this long before the end, when the links have had their load. */
  private static final Duration PHYSICAL_LEAD = Duration.ofMinutes(1);

  /** Somebody waits, so the manager gets less time to reroute than a daemon gives it. */
  private static final Duration SETTLING = Duration.ofSeconds(4);

  private static final Duration GLANCE = Duration.ofMillis(50);

  /**
   * What was found.
   *
   * @param problems why other ways in could not be used, one line each
   */
  public record Result(List<Diagnosis> fabrics, List<String> problems) {
    public Result anonymizedBy(Anonymizer anonymizer) throws IOException, FormatException {
      List<Diagnosis> anonymous = new ArrayList<>();
      for (Diagnosis each : fabrics) {
        anonymous.add(each.anonymizedBy(anonymizer));
      }
      return new Result(
          anonymous,
          Collections.nCopies(
              problems.size(),
              "a fabric could not be reached: run without --anonymize to see why"));
    }
  }

  private final Fabrics fabrics;
  private final MonitorSettings settings;
  private final Consumer<String> progress;
  private final AtomicInteger nodesInspected = new AtomicInteger();

  private Soak(Fabrics fabrics, MonitorSettings settings, Consumer<String> progress) {
    this.fabrics = fabrics;
    this.settings = settings;
    this.progress = progress;
  }

  /**
   * Takes at least {@code length} between the first reading of the counters and the last.
   *
   * @param logs subnet managers' logs, which {@code listener} keeps informed of this host's ports
   * @param progress is told what is going on, very often and by any thread
   * @throws FabricException if no fabric at all can be read
   */
  public static Result run(
      MonitorSettings site,
      List<AttachmentFinder> finders,
      List<NoticeFeed> logs,
      FabricListener listener,
      Duration length,
      Consumer<String> progress)
      throws FabricException, FormatException, InterruptedException {
    MonitorSettings settings =
        site.withAutoResetPercent(null)
            .withDisablePolicy(DisablePolicy.DEFAULTS)
            // Nobody will look again, so a link that is not up to standard now gets no more time.
            .withThresholds(site.thresholds().withoutGrace());
    List<AttachmentFinder> reading =
        finders.stream().<AttachmentFinder>map(each -> new GetsOnly(each, progress)).toList();
    try (Fabrics fabrics = Fabrics.sweptByHand(settings, reading, logs)) {
      fabrics.addListener(listener);
      return new Soak(fabrics, settings, progress).run(length);
    }
  }

  private Result run(Duration length) throws FabricException, InterruptedException {
    fabrics.discoverOnce();
    List<FabricSoak> soaks = fabrics.all().stream().map(FabricSoak::new).toList();
    if (soaks.stream().noneMatch(FabricSoak::discovered)) {
      throw new FabricException(whyNone());
    }
    fabrics.trackFindings();
    Instant end = fabrics.now().plus(length);
    pollUntil(soaks, end, () -> !fabrics.now().isBefore(end.minus(PHYSICAL_LEAD)));
    ExecutorService inspectors = Executors.newCachedThreadPool(DaemonThreads.named("diagnose"));
    try {
      CompletableFuture<?> inspected =
          forEachFabric(fabric -> fabric.inspectAll(nodesInspected::addAndGet), inspectors);
      CompletableFuture<?> routed = forEachFabric(Soak::readTables, inspectors);
      // A poll has the port to itself, so it costs least while the tables are being judged.
      pollUntil(soaks, end, () -> inspected.isDone() && !fabrics.now().isBefore(end));
      progress.accept("Reading the counters again");
      soaks.forEach(soak -> soak.read(false));
      while (soaks.stream().anyMatch(FabricSoak::awaitsImage)) {
        progress.accept("Waiting for the fabric manager to read the counters");
        Thread.sleep(GLANCE.toMillis());
      }
      pollUntil(soaks, end, routed::isDone);
      inspected.join();
      routed.join();
    } finally {
      inspectors.shutdownNow();
    }
    progress.accept("Judging");
    return new Result(soaks.stream().map(FabricSoak::diagnosis).toList(), fabrics.problems());
  }

  private CompletableFuture<?> forEachFabric(Consumer<FabricMonitor> job, Executor threads) {
    return CompletableFuture.allOf(
        fabrics.all().stream()
            .map(fabric -> CompletableFuture.runAsync(() -> job.accept(fabric), threads))
            .toArray(CompletableFuture[]::new));
  }

  private static void readTables(FabricMonitor fabric) {
    try {
      if (fabric.snapshot().routing().interval() != null) {
        fabric.tables().readNow(SETTLING);
      }
    } catch (IllegalStateException unreadable) {
      // The checks say that there are no tables.
    }
  }

  private void pollUntil(List<FabricSoak> soaks, Instant end, BooleanSupplier done)
      throws InterruptedException {
    while (!done.getAsBoolean()) {
      Instant now = fabrics.now();
      long left = Duration.between(now, end).toSeconds();
      int inspected = nodesInspected.get();
      progress.accept(
          (left > 0 ? "Soaking: " + Durations.show(Duration.ofSeconds(left)) + " left" : "Soaking")
              + (inspected > 0 ? ", physical layer of " + Text.count(inspected, "node") : ""));
      for (FabricSoak soak : soaks) {
        if (soak.readIfDue(settings)) {
          fabrics.trackFindings();
        }
      }
      Thread.sleep(GLANCE.toMillis());
    }
  }

  private String whyNone() {
    List<String> reasons =
        Stream.concat(
                fabrics.problems().stream(),
                fabrics.all().stream()
                    .flatMap(each -> Stream.ofNullable(each.snapshot().sweeps().failure())))
            .distinct()
            .toList();
    return reasons.isEmpty()
        ? "there is no port to discover through: check the ports and local-only settings"
        : String.join("; ", reasons);
  }
}
