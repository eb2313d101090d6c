package io.fabricbeans.app;

import io.fabricbeans.access.Account;
import io.fabricbeans.app.settings.Configuration;
import io.fabricbeans.app.settings.LocalConfig;
import io.fabricbeans.app.wiring.HostWiring;
import io.fabricbeans.app.wiring.StateDirectory;
import io.fabricbeans.model.AttachmentFinder;
import io.fabricbeans.monitor.Fabrics;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Function;

/**
 * What differs between {@code serve}, {@code demo} and {@code view}.
 *
 * @param keepsState whether the state directory gets a database
 * @param temporaryAccounts logins that are in no file
 * @param whenUp called once the daemon answers
 */
public record DaemonPlan(
    Path stateDirectory,
    boolean keepsState,
    Function<Configuration, List<AttachmentFinder>> finders,
    List<Account> temporaryAccounts,
    BiConsumer<Listening, Fabrics> whenUp) {

  /** That of {@code serve}. */
  static DaemonPlan serving(Configuration configuration, Runnable whenUp) {
    return new DaemonPlan(
        StateDirectory.of(configuration),
        // The database holds only fabrics, and its driver is a native library.
        !configuration.get(LocalConfig.class).localOnly(),
        HostWiring::finders,
        List.of(),
        (listening, fabrics) -> whenUp.run());
  }

  /**
   * The state directory of {@code demo} and {@code view}. Unless one is set, it is a folder that is
   * never made, so it has no users and nothing is left behind.
   */
  public static Path trialDirectory(Configuration configuration) {
    return configuration.isSet("state-dir")
        ? StateDirectory.of(configuration)
        : Path.of(System.getProperty("java.io.tmpdir"), "fabricbeans-" + UUID.randomUUID());
  }
}
