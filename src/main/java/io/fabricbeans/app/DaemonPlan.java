package io.fabricbeans.app;

import io.fabricbeans.access.Account;
import io.fabricbeans.app.settings.Configuration;
import io.fabricbeans.app.settings.LocalConfig;
import io.fabricbeans.app.wiring.StateDirectory;
import io.fabricbeans.app.wiring.Wiring;
import io.fabricbeans.model.AttachmentFinder;
import io.fabricbeans.monitor.Fabrics;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;

/**
 * What differs between {@code serve}, {@code demo} and {@code view}.
 *
 * @param keepsState whether the state directory gets a database
 * @param temporaryAccounts logins that are in no file
 * @param whenUp called once the daemon answers
 * @param whenStopped closed last, also after a failed start
 */
public record DaemonPlan(
    Path stateDirectory,
    boolean keepsState,
    Function<Configuration, List<AttachmentFinder>> finders,
    List<Account> temporaryAccounts,
    BiConsumer<Listening, Fabrics> whenUp,
    AutoCloseable whenStopped) {

  /** That of {@code serve}. */
  static DaemonPlan serving(Configuration configuration, Runnable whenUp) {
    return new DaemonPlan(
        StateDirectory.of(configuration),
        // The database holds only fabrics, and its driver is a native library.
        !configuration.get(LocalConfig.class).localOnly(),
        Wiring::finders,
        List.of(),
        (listening, fabrics) -> whenUp.run(),
        () -> {});
  }
}
