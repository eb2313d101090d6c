package io.fabricbeans.app;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.access.HeavyReads;
import io.fabricbeans.access.Logins;
import io.fabricbeans.app.settings.Configuration;
import io.fabricbeans.app.settings.ServerConfig;
import io.fabricbeans.app.wiring.MonitorWiring;
import io.fabricbeans.jmx.Publisher;
import io.fabricbeans.jmx.remote.RemoteJmx;
import io.fabricbeans.monitor.Fabrics;
import io.fabricbeans.outputs.http.jolokia.ReadLimits;
import io.fabricbeans.state.saved.SavedFabric;
import io.quarkus.runtime.Quarkus;
import java.io.IOException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.lang.management.ManagementFactory;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import javax.management.MBeanServer;
import org.jspecify.annotations.Nullable;

/** Puts the daemon together, runs Quarkus around it, and takes it apart again. */
public final class Daemon {
  private static final Logger LOG = System.getLogger(Daemon.class.getName());

  /** Quarkus makes its beans itself, and can be handed nothing but strings. */
  private static final AtomicReference<@Nullable Daemon> RUNNING = new AtomicReference<>();

  private final Configuration configuration;
  private final DaemonPlan plan;
  private final Deque<AutoCloseable> parts;
  private final MBeanServer server = ManagementFactory.getPlatformMBeanServer();
  private final DaemonSettings settings;
  private final Fabrics fabrics;
  private final @Nullable Reloading reloading;

  private Daemon(
      Configuration configuration,
      DaemonPlan plan,
      @Nullable SavedFabric saved,
      Deque<AutoCloseable> parts) {
    this.configuration = configuration;
    this.plan = plan;
    this.parts = parts;
    settings = DaemonSettings.of(configuration, plan, saved == null);
    settings.listening().checkFree();
    fabrics =
        saved != null
            ? Fabrics.showing(saved)
            : MonitorWiring.fabrics(
                configuration,
                settings.finders(),
                plan.keepsState() ? plan.stateDirectory() : null,
                parts::push);
    Publisher publisher = new Publisher(server, fabrics, Version.current());
    parts.push(publisher);
    // A monitoring system would take a saved fabric's results for today's.
    reloading = saved == null ? new Reloading(configuration, plan, fabrics) : null;
    if (reloading != null) {
      parts.push(reloading);
      publisher.offer(reloading);
    }
  }

  /** Runs {@code serve}, for which SIGHUP means a reload, and returns its exit status. */
  public static int serve(Configuration configuration) throws IOException {
    Hangups hangups = new Hangups();
    return run(
        configuration,
        DaemonPlan.serving(
            configuration,
            () -> hangups.call(requireNonNull(running().reloading)::reloadOnSignal)));
  }

  /** Returns the exit status once the daemon has stopped. */
  public static int run(Configuration configuration, DaemonPlan plan) throws IOException {
    return run(configuration, plan, null);
  }

  /** The same, with a {@code saved} fabric in place of any that the plan would find. */
  public static int run(Configuration configuration, DaemonPlan plan, @Nullable SavedFabric saved)
      throws IOException {
    Deque<AutoCloseable> parts = new ConcurrentLinkedDeque<>();
    try {
      Daemon daemon = new Daemon(configuration, plan, saved, parts);

      RemoteJmx.Endpoint jmx = daemon.settings.jmx();
      if (jmx != null) {
        parts.push(new RemoteJmx(daemon.server, jmx, daemon.logins(), daemon.heavyReads()));
      }
      RUNNING.set(daemon);
      daemon.settings.listening().quarkusProperties().forEach(System::setProperty);
      System.setProperty(
          "quarkus.log.category.\"io.fabricbeans\".level",
          configuration.get(ServerConfig.class).logLevel().name());
      AtomicInteger status = new AtomicInteger();
      Quarkus.run(Lifecycle.class, (code, failure) -> status.set(code));
      return status.get();
    } finally {
      close(parts);
    }
  }

  static Daemon running() {
    return requireNonNull(RUNNING.get());
  }

  Configuration configuration() {
    return configuration;
  }

  MBeanServer server() {
    return server;
  }

  Fabrics fabrics() {
    return fabrics;
  }

  Logins logins() {
    return settings.logins();
  }

  HeavyReads heavyReads() {
    return settings.heavyReads();
  }

  ReadLimits readLimits() {
    return settings.readLimits();
  }

  void announce() {
    Listening listening = settings.listening();
    String jmx = listening.jmxAddress();
    LOG.log(
        Level.INFO,
        "fabricbeans %s serves %s%s"
            .formatted(
                Version.current(), listening.httpUrl(), jmx == null ? "" : " and JMX on " + jmx));
    if (!listening.loopback() && !listening.tls()) {
      LOG.log(Level.WARNING, "Passwords cross the network in the clear: set fabricbeans.tls.*");
    }
    plan.whenUp().accept(listening, fabrics);
  }

  void stop() {
    close(parts);
  }

  private static void close(Deque<AutoCloseable> parts) {
    for (AutoCloseable part = parts.poll(); part != null; part = parts.poll()) {
      try {
        part.close();
      } catch (Exception e) {
        LOG.log(Level.WARNING, "Could not stop cleanly", e);
      }
    }
  }
}
