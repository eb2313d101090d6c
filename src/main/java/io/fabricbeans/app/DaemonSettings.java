package io.fabricbeans.app;

import io.fabricbeans.access.HeavyReads;
import io.fabricbeans.access.Logins;
import io.fabricbeans.access.UsersFile;
import io.fabricbeans.app.settings.Configuration;
import io.fabricbeans.app.settings.ServerConfig;
import io.fabricbeans.app.settings.SetupException;
import io.fabricbeans.app.wiring.MonitorWiring;
import io.fabricbeans.app.wiring.NotifyWiring;
import io.fabricbeans.app.wiring.PassiveWiring;
import io.fabricbeans.jmx.remote.RemoteJmx;
import io.fabricbeans.model.AttachmentFinder;
import io.fabricbeans.outputs.http.jolokia.ReadLimits;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that a daemon takes from its settings and from the files that they name. Making this starts
 * and changes nothing, so a start, a reload and {@code config check} refuse the same.
 */
record DaemonSettings(
    Listening listening,
    RemoteJmx.@Nullable Endpoint jmx,
    Logins logins,
    HeavyReads heavyReads,
    ReadLimits readLimits,
    List<AttachmentFinder> finders) {

  private static final Duration LOGIN_PACE = Duration.ofSeconds(1);
  private static final Duration WAIT_FOR_TURN = Duration.ofSeconds(10);

  /** Only a {@code live} daemon watches and sends, and needs the settings for that. */
  static DaemonSettings of(Configuration configuration, DaemonPlan plan, boolean live) {
    List<AttachmentFinder> finders = plan.finders().apply(configuration);
    ServerConfig settings = configuration.get(ServerConfig.class);
    Listening listening = new Listening(configuration);
    if (live) {
      MonitorWiring.check(configuration);
      PassiveWiring.prepare(configuration);
      NotifyWiring.plan(configuration);
    }
    return new DaemonSettings(
        listening,
        listening.jmx(),
        logins(configuration, plan, listening, live),
        new HeavyReads(
            configuration.within("max-large-reads", settings.maxLargeReads(), 1, 64),
            WAIT_FOR_TURN),
        new ReadLimits(
            valueLimit(
                configuration, "max-streamed-values", settings.jolokia().maxStreamedValues()),
            valueLimit(configuration, "max-values", settings.jolokia().maxValues())),
        finders);
  }

  private static int valueLimit(Configuration configuration, String key, int value) {
    return configuration.within("jolokia." + key, value, 1000, 1_000_000_000);
  }

  private static Logins logins(
      Configuration configuration, DaemonPlan plan, Listening listening, boolean live) {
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
          "with this setting clients must log in, but "
              + users.path()
              + " has no users; run 'fabricbeans user add'");
    }
    return new Logins(users, plan.temporaryAccounts(), open, LOGIN_PACE, !live);
  }
}
