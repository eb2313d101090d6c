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

  /** Throws, or returns what a daemon that runs already keeps from being known. */
  public static Optional<String> of(Configuration configuration)
      throws IOException, RefusedException {
    DaemonPlan plan = DaemonPlan.serving(configuration, () -> {});
    Listening listening = DaemonSettings.of(configuration, plan, true).listening();
    try (StateLock lock = new StateLock(plan.stateDirectory())) {
      if (plan.keepsState() && !lock.locked()) {
        listening.checkFree();
        lock.refuseIfInUseElsewhere();
        DatabaseFile.refuseIfUnusable(plan.stateDirectory());
        return Optional.empty();
      }
    }
    // A daemon that keeps no state has no lock to be known by.
    try {
      listening.checkFree();
      return plan.keepsState()
          ? Optional.of("A daemon runs on " + plan.stateDirectory() + " already.")
          : Optional.empty();
    } catch (SetupException inUse) {
      return Optional.of(
          "This is right only if the running daemon has that port: " + inUse.getMessage());
    }
  }
}
