package io.fabricbeans.outputs.http.page;

import static java.util.Objects.requireNonNullElse;

import io.fabricbeans.health.Situation;
import io.fabricbeans.health.checks.FabricCheck;
import io.fabricbeans.health.checks.Verdicts;
import io.fabricbeans.health.findings.Verdict;
import io.fabricbeans.snapshot.FileOrigin;
import org.jspecify.annotations.Nullable;

/** Says why a whole fabric has no figures of some sort, for a view to show in their place. */
final class NoFigures {
  private NoFigures() {}

  /** Why no port has a bit error rate. */
  static String ofSignal(Verdicts verdicts) {
    Verdict signal = verdicts.of(FabricCheck.SIGNAL);
    String why =
        verdicts.situation().traits().ratesLinks()
            ? "this fabric has no bit error rates, and the check 'links' judges its ports' link"
                + " quality instead"
            : signal.coverage().read() == 0
                ? signal.summary().text()
                : "no port has reported a bit error rate yet";
    return "The signal is not known: " + why + ".";
  }

  /** Why no port has a load. */
  static String ofLoad(Situation situation) {
    return "The load is not known: "
        + requireNonNullElse(whyNoCounters(situation), "it takes two readings of the counters")
        + ".";
  }

  /** Null if the counters can be trusted. */
  static @Nullable String whyNoCounters(Situation situation) {
    return situation.snapshot().sweeps().lacks(FileOrigin.Part.COUNTERS)
        ? FileOrigin.Part.COUNTERS.absence()
        : situation.doubt();
  }
}
