package io.fabricbeans.outputs.http.page;

import io.fabricbeans.health.checks.FabricCheck;
import io.fabricbeans.health.checks.Verdicts;
import io.fabricbeans.health.findings.Kind;
import io.fabricbeans.health.findings.Verdict;
import io.fabricbeans.queries.gauges.FabricPort;
import io.fabricbeans.queries.gauges.PortGauges;
import io.fabricbeans.queries.gauges.SignalGauges;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the reader has chosen to see on the map. */
enum MapMode {
  HEALTH,
  LOAD,
  ROUTES,
  SIGNAL;

  /** An address may hold any word, and one that names no mode gives the health. */
  static MapMode named(String word) {
    return Stream.of(values())
        .filter(mode -> mode.name().equalsIgnoreCase(word))
        .findAny()
        .orElse(HEALTH);
  }

  Marks marks(Verdicts verdicts) {
    return switch (this) {
      case HEALTH, LOAD -> new Marks(verdicts);
      // Arrows stand for a credit loop.
      case ROUTES ->
          new Marks(
              verdicts.situation(),
              verdicts
                  .of(FabricCheck.ROUTES)
                  .findings()
                  .filter(each -> each.kind() != Kind.CREDIT_LOOP));
      case SIGNAL -> new Marks(verdicts.situation(), verdicts.of(FabricCheck.SIGNAL).findings());
    };
  }

  List<Arrow> arrows(Verdicts verdicts) {
    return switch (this) {
      case HEALTH -> Arrows.ofCongestion(verdicts);
      case ROUTES -> Arrows.ofRoutes(verdicts);
      case LOAD, SIGNAL -> List.of();
    };
  }

  /** A port's raw bit error rate in a map of the signal, and else its load in percent. */
  @Nullable Double figureOf(FabricPort port) {
    return this == SIGNAL
        ? SignalGauges.RAW_BER.read(port)
        : PortGauges.XMIT_UTILIZATION.read(port);
  }

  /** Why a map of these cables would tell nothing in this mode, or null if it tells something. */
  @Nullable String whyEmpty(Verdicts verdicts, Stream<Cables> all) {
    return switch (this) {
      case HEALTH -> null;
      case LOAD ->
          all.anyMatch(some -> some.figure() != null)
              ? null
              : NoFigures.ofLoad(verdicts.situation());
      case ROUTES -> {
        Verdict routes = verdicts.of(FabricCheck.ROUTES);
        yield routes.coverage().read() > 0
            ? null
            : "The routes are not known: " + routes.summary().text() + ".";
      }
      // A module can have too little light on a fabric that tells no bit error rates.
      case SIGNAL ->
          all.anyMatch(some -> some.figure() != null || some.mark() != null)
              ? null
              : NoFigures.ofSignal(verdicts);
    };
  }
}
