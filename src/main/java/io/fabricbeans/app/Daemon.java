package io.fabricbeans.app;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.access.Account;
import io.fabricbeans.access.HeavyReads;
import io.fabricbeans.access.Logins;
import io.fabricbeans.access.UsersFile;
import io.fabricbeans.app.settings.Configuration;
import io.fabricbeans.app.settings.ServerConfig;
import io.fabricbeans.app.settings.SetupException;
import io.fabricbeans.app.wiring.MonitorWiring;
import io.fabricbeans.app.wiring.PassiveWiring;
import io.fabricbeans.jmx.Publisher;
import io.fabricbeans.jmx.remote.RemoteJmx;
import io.fabricbeans.model.AttachmentFinder;
import io.fabricbeans.monitor.Fabrics;
import io.fabricbeans.outputs.http.jolokia.ReadLimits;
import io.fabricbeans.state.saved.SavedFabric;
import io.quarkus.runtime.Quarkus;
import java.io.IOException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import javax.management.MBeanServer;
import org.jspecify.annotations.Nullable;

/** Puts the daemon together, runs Quarkus around it, and takes it apart again. */
public final class Daemon {
  private static final Logger LOG = System.getLogger(Daemon.class.getName());
  private static final Duration LOGIN_PACE = Duration.ofSeconds(1);
  private static final Duration WAIT_FOR_TURN = Duration.ofSeconds(10);

  /** Quarkus makes its beans itself, and can be handed nothing but strings. */
  private static final AtomicReference<@Nullable Daemon> RUNNING = new AtomicReference<>();

  /**
   * What differs between {@code serve} and {@code demo}.
   *
   * @param keepsState whether the state directory gets a database
   * @param temporaryAccounts logins that are in no file
   * @param whenUp called once the daemon answers
   * @param whenStopped closed last, also after a failed start
   */
  public record Plan(
      Path stateDirectory,
      boolean keepsState,
      List<AttachmentFinder> finders,
      List<Account> temporaryAccounts,
      BiConsumer<Listening, Fabrics> whenUp,
      AutoCloseable whenStopped) {}

  private final Configuration configuration;
  private final Plan plan;
  private final Deque<AutoCloseable> parts;
  private final MBeanServer server = ManagementFactory.getPlatformMBeanServer();
  private final Listening listening;
  private final Logins logins;
  private final HeavyReads heavyReads;
  private final ReadLimits readLimits;
  private final Fabrics fabrics;

  private Daemon(
      Configuration configuration,
      Plan plan,
      @Nullable SavedFabric saved,
      Deque<AutoCloseable> parts)
      throws IOException {
    this.configuration = configuration;
    this.plan = plan;
    this.parts = parts;
    ServerConfig settings = configuration.get(ServerConfig.class);
    listening = new Listening(configuration);
    logins = logins(configuration, plan, listening);
    heavyReads =
        new HeavyReads(
            configuration.within("max-large-reads", settings.maxLargeReads(), 1, 64),
            WAIT_FOR_TURN);
    readLimits =
        new ReadLimits(
            valueLimit(
                configuration, "max-streamed-values", settings.jolokia().maxStreamedValues()),
            valueLimit(configuration, "max-values", settings.jolokia().maxValues()));
    fabrics =
        saved != null
            ? Fabrics.showing(saved)
            : MonitorWiring.fabrics(
                configuration,
                plan.finders(),
                plan.keepsState() ? plan.stateDirectory() : null,
                parts::push);
    parts.push(new Publisher(server, fabrics, Version.current()));
  }

  /** Returns the exit status once the daemon has stopped. */
  public static int run(Configuration configuration, Plan plan) throws IOException {
    return run(configuration, plan, null);
  }

  /** The same, with a {@code saved} fabric in place of any that the plan would find. */
  public static int run(Configuration configuration, Plan plan, @Nullable SavedFabric saved)
      throws IOException {
    Deque<AutoCloseable> parts = new ConcurrentLinkedDeque<>(List.of(plan.whenStopped()));
    try {
      Daemon daemon = new Daemon(configuration, plan, saved, parts);
      // A monitoring system would take a saved fabric's results for today's.
      if (saved == null) {
        parts.push(PassiveWiring.start(configuration, daemon.fabrics));
      }
      RemoteJmx.Endpoint jmx = daemon.listening.jmx();
      if (jmx != null) {
        parts.push(new RemoteJmx(daemon.server, jmx, daemon.logins, daemon.heavyReads));
      }
      RUNNING.set(daemon);
      daemon.listening.quarkusProperties().forEach(System::setProperty);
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
    return logins;
  }

  HeavyReads heavyReads() {
    return heavyReads;
  }

  ReadLimits readLimits() {
    return readLimits;
  }

  void announce() {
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

  private static int valueLimit(Configuration configuration, String key, int value) {
    return configuration.within("jolokia." + key, value, 1000, 1_000_000_000);
  }

  private static Logins logins(Configuration configuration, Plan plan, Listening listening)
      throws IOException {
    UsersFile users = new UsersFile(plan.stateDirectory());
    boolean nobody;
    try {
      nobody = users.read().isEmpty() && plan.temporaryAccounts().isEmpty();
    } catch (IllegalArgumentException e) {
      throw new SetupException(String.valueOf(e.getMessage()));
    } catch (IOException e) {
      throw configuration.bad("state-dir", SetupException.describe(e));
    }
    boolean open = listening.loopback() && !configuration.get(ServerConfig.class).requireLogin();
    if (nobody && !open) {
      throw configuration.bad(
          listening.loopback() ? "require-login" : "listen",
          "this needs logins, and " + users.path() + " has none; run 'fabricbeans user add'");
    }
    return new Logins(users, plan.temporaryAccounts(), open, LOGIN_PACE);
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
