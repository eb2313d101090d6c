package io.fabricbeans.app;

import io.fabricbeans.app.settings.Configuration;
import io.fabricbeans.app.settings.SetupException;
import io.fabricbeans.model.RefusedException;
import io.fabricbeans.state.DatabaseFile;
import io.fabricbeans.state.StateLock;
import java.io.IOException;
import java.util.Optional;

/** Refuses what a start of {@code serve} would, and starts nothing. */
public final class StartCheck {

  private StartCheck() {}

  /** Throws for a bad setting. Returns a remark if something could not be checked. */
  public static Optional<String> of(Configuration configuration)
      throws IOException, RefusedException {
    DaemonPlan plan = DaemonPlan.serving(configuration, () -> {});
    Listening listening = DaemonSettings.of(configuration, plan, true).listening();
    try (StateLock lock = new StateLock(plan.stateDirectory())) {
      if (plan.keepsState() && lock.locked()) {
        return Optional.of(
            "A daemon is running, so it was not checked whether the HTTP and JMX ports are free.");
      }
      if (plan.keepsState()) {
        lock.refuseIfInUseElsewhere();
        DatabaseFile.refuseIfUnusable(plan.stateDirectory());
      }
    }
    try {
      listening.checkFree();
      return Optional.empty();
    } catch (SetupException inUse) {
      if (plan.keepsState()) {
        throw inUse;
      }
      // A daemon that keeps no state has no lock to be known by.
      return Optional.of("Unless the daemon is running, a start would fail: " + inUse.getMessage());
    }
  }
}
