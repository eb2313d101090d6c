package io.fabricbeans.sequences;

import static io.fabricbeans.sequences.Violation.demand;

import io.fabricbeans.health.findings.Effect;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.TimeSpan;
import io.fabricbeans.monitor.Watch;
import io.fabricbeans.sequences.Plant.Cable;
import io.fabricbeans.sequences.Plant.Device;
import io.fabricbeans.state.history.PastFinding;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.management.openmbean.CompositeData;

/** The outages that the daemon could see, to be looked up in its history at the end. */
final class Outages {

  /** {@code at} is the first look at it, by the clock that nobody sets. */
  private record Outage(String what, String host, Instant at, Predicate<PastFinding> isAbout) {}

  private final SimulatedPlant simulated;
  private final List<Outage> all = new ArrayList<>();
  private Set<Object> lasting = Set.of();

  Outages(SimulatedPlant simulated) {
    this.simulated = simulated;
  }

  void note(Truth truth, Instant now) {
    Set<Object> away = new HashSet<>();
    for (Device device : truth.devicesAway()) {
      if (away.add(device) && !lasting.contains(device)) {
        List<Guid> guids = simulated.guids(device);
        Predicate<PastFinding> isAbout =
            row ->
                Stream.concat(row.ports().stream().map(PortId::node), row.behind().stream())
                    .anyMatch(guids::contains);
        all.add(new Outage(device.name, device.host, now, isAbout));
      }
    }
    for (Cable cable : truth.uplinksDown()) {
      if (away.add(cable) && !lasting.contains(cable)) {
        List<Guid> guids = simulated.guids(cable.lower);
        Predicate<PortId> isEnd = p -> guids.contains(p.node()) && p.number() == cable.lowerPort;
        all.add(new Outage(cable.name, "", now, row -> row.ports().stream().anyMatch(isEnd)));
      }
    }
    lasting = away;
  }

  /**
   * Each has a row that covers its time, and {@code explain} tells a host's.
   *
   * @param clockSet how far the wall clock has been set
   * @param timed false if that happened in several runs of the daemon, so that no one shift gives
   *     the times. Then any row about the subject will do.
   */
  void demandInHistory(Watch watch, Duration clockSet, boolean timed) {
    List<PastFinding> rows =
        watch
            .fabric()
            .history()
            .findings(new TimeSpan(Instant.EPOCH, watch.now().plus(Duration.ofDays(99))));
    for (PastFinding row : rows) {
      demand(row.ended() != null, "what has closed has ended in the history", row::text);
    }
    for (Outage outage : all) {
      Instant at = outage.at().plus(clockSet);
      List<PastFinding> about = rows.stream().filter(outage.isAbout()).toList();
      demand(
          about.stream()
              .filter(row -> row.effect() == Effect.OUTAGE)
              .anyMatch(row -> !timed || !(row.opened().isAfter(at) || row.ended().isBefore(at))),
          "every outage is in the history",
          () ->
              outage.what()
                  + " was away at "
                  + at
                  + ", and the history has "
                  + about.stream()
                      .map(r -> r.opened() + " " + r.ended() + " " + r.text())
                      .toList());
      if (timed && !outage.host().isEmpty()) {
        CompositeData answer =
            (CompositeData)
                watch.call("explain", outage.host(), at.toString(), at.plusSeconds(1).toString());
        List<CompositeData> causes = Views.rows(answer.get("causes"));
        demand(
            causes.stream().anyMatch(cause -> cause.get("kind").equals("drop")),
            "explain tells every outage of a host",
            () ->
                outage.what()
                    + " was away at "
                    + at
                    + ", and explain has "
                    + causes.stream().map(cause -> Views.fields(cause, "kind", "text")).toList());
      }
    }
  }
}
