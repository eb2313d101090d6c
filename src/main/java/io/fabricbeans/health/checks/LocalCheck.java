package io.fabricbeans.health.checks;

import io.fabricbeans.health.Limits;
import io.fabricbeans.health.Status;
import io.fabricbeans.health.Thresholds;
import io.fabricbeans.health.findings.Coverage;
import io.fabricbeans.health.findings.Finding;
import io.fabricbeans.health.findings.Group;
import io.fabricbeans.health.findings.Kind;
import io.fabricbeans.health.findings.Metric;
import io.fabricbeans.health.findings.Subject;
import io.fabricbeans.health.findings.Summary;
import io.fabricbeans.health.findings.Verdict;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.LinkStatus;
import io.fabricbeans.model.LocalPort;
import io.fabricbeans.model.LocalReading;
import io.fabricbeans.model.PhysicalState;
import io.fabricbeans.model.PortState;
import io.fabricbeans.model.Text;
import io.fabricbeans.snapshot.baseline.Rates;
import io.fabricbeans.snapshot.counters.PortCounters;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The {@code local} check. The caller's ranges apply to the number of findings. */
public final class LocalCheck {
  public static final String NAME = "local";

  /**
   * What the caller asks of the ports.
   *
   * @param minActive how many must be Active; null for every one
   * @param ethernet whether Ethernet ports are judged on a host that has other ports too
   */
  public record Demands(
      @Nullable BigDecimal minRateGbps, @Nullable Integer minActive, boolean ethernet) {
    public static final Demands NONE = new Demands(null, null, false);
  }

  /**
   * What operators have silenced.
   *
   * @param all the whole host, and so also ports that were never listed
   * @param ports by {@linkplain LocalState#name name}
   */
  public record Silenced(boolean all, Set<String> ports) {
    boolean covers(String port) {
      return all || ports.contains(port);
    }
  }

  private final Function<LocalPort, Thresholds> thresholds;
  private final Demands demands;
  private final Silenced silences;
  private final Instant now;
  private final List<Group> findings = new ArrayList<>();
  private final List<Group> silenced = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();
  private final Map<String, String> inactive = new LinkedHashMap<>();
  private final List<String> blind = new ArrayList<>();
  private int unknown;
  private int uncounted;

  private LocalCheck(
      Function<LocalPort, Thresholds> thresholds, Demands demands, Silenced silences, Instant now) {
    this.silences = silences;
    this.thresholds = thresholds;
    this.demands = demands;
    this.now = now;
  }

  public static Verdict judge(
      List<LocalState> ports,
      Function<LocalPort, Thresholds> thresholds,
      Demands demands,
      Silenced silences,
      Limits given,
      Instant now) {
    LocalCheck check = new LocalCheck(thresholds, demands, silences, now);
    JudgedPorts judged = JudgedPorts.of(ports, demands.ethernet());
    if (judged.ports().isEmpty() && demands.minActive() == null) {
      return Verdict.unknown(NAME, "this host has no port to watch" + judged.leftAside());
    }
    judged.ports().forEach(check::examine);
    return check.verdict(judged, given);
  }

  private void examine(LocalState state) {
    String label = state.name();
    LinkStatus link = state.link();
    if (!state.present()) {
      inactive.put(label, label + " has disappeared");
    } else if (link == null || link.state().equals(PortState.UNTOLD)) {
      unknown++;
      find(Status.UNKNOWN, label + ": its state cannot be read");
    } else if (!link.active()) {
      inactive.put(
          label,
          label
              + " is "
              + link.state()
              + (link.physicalState().equals(PhysicalState.UNTOLD)
                  ? ""
                  : " (" + link.physicalState() + ")"));
    } else {
      examineRate(label, link.rate(), state.bestRate());
      examineCounters(label, state);
    }
  }

  private void examineRate(String label, @Nullable LinkRate rate, @Nullable LinkRate best) {
    BigDecimal least = demands.minRateGbps();
    if (least == null) {
      if (Rates.below(rate, best)) {
        fault(label, Status.CRITICAL, label + ": " + rate + ", but earlier ran at " + best);
      }
    } else if (rate == null || !rate.known()) {
      find(Status.UNKNOWN, label + ": its rate cannot be read");
    } else if (rate.nominalGbps() < least.doubleValue()) {
      fault(
          label,
          Status.CRITICAL,
          label
              + ": "
              + gbps(BigDecimal.valueOf(rate.nominalGbps()))
              + " ("
              + rate
              + "), expected at least "
              + gbps(least));
    } else if (Rates.below(rate, best)) {
      fault(label, Status.WARNING, label + ": " + rate + ", but earlier ran at " + best);
    }
  }

  private void examineCounters(String label, LocalState state) {
    Thresholds limits = thresholds.apply(state.port());
    Predicate<Counter> judged =
        counter ->
            counter == Counter.LINK_DOWNED
                || (counter.kind() == Counter.Kind.ERROR && !limits.of(counter).isEmpty());
    LocalReading reading = state.reading();
    List<Counter> unreadable =
        reading == null
            ? List.of()
            : reading.unreadable().stream().filter(judged).sorted().toList();
    PortCounters counters = state.counters();
    if (!unreadable.isEmpty()) {
      find(Status.UNKNOWN, label + ": cannot read " + Text.some(unreadable, Counter::label));
    } else if (reading != null && reading.sample() == null) {
      uncounted++;
      notes.add(label + ": its driver offers no error counters");
    } else if (counters == null || !state.live()) {
      find(
          Status.UNKNOWN,
          label + ": its counters " + (counters == null ? "have not been read yet" : "are stale"));
    }
    if (counters != null) {
      examineErrors(label, counters, limits, judged);
    }
  }

  private void examineErrors(
      String label, PortCounters counters, Thresholds limits, Predicate<Counter> judged) {
    Status worst = Status.OK;
    List<String> rising = new ArrayList<>();
    List<String> full = new ArrayList<>();
    for (Counter counter : counters.raw().layout().counters()) {
      long increase = counters.window().sum(counter, now);
      boolean stuck = counters.raw().saturated(counter);
      Status status =
          judged.test(counter)
              ? status(counters, counter, increase, limits.of(counter))
              : Status.OK;
      if (status != Status.OK) {
        worst = worst.worse(status);
        rising.add(counter.label() + " +" + increase + (stuck ? " and stuck at its maximum" : ""));
      } else if (stuck && judged.test(counter) && !counter.congestion()) {
        full.add(counter.label());
      } else if (stuck) {
        notes.add(
            label
                + ": "
                + counter.label()
                + " is stuck at its maximum, so its growth cannot be seen");
      }
    }
    if (worst != Status.OK) {
      fault(label, worst, label + ": " + String.join(", ", rising) + " in the last hour");
    }
    if (!full.isEmpty() && silences.covers(label)) {
      silenced.add(
          group(Status.WARNING, label + ": " + String.join(" ", full) + " stuck at the maximum"));
    } else if (!full.isEmpty()) {
      blind.add(label + " " + String.join(" ", full));
    }
  }

  /**
   * Between two polls, a link that goes down and comes back leaves no other trace than its count.
   */
  private static Status status(
      PortCounters counters, Counter counter, long increase, Limits limits) {
    if (counters.filledWhileWatched().containsKey(counter)) {
      return Status.CRITICAL;
    }
    return increase == 0 ? Status.OK : limits.isEmpty() ? Status.WARNING : limits.judge(increase);
  }

  private Verdict verdict(JudgedPorts judged, Limits given) {
    int ports = judged.ports().size();
    int active = ports - inactive.size() - unknown;
    long excused = inactive.keySet().stream().filter(silences::covers).count();
    Integer least = demands.minActive();
    if (least == null) {
      inactive.forEach((label, text) -> fault(label, Status.CRITICAL, text));
    } else if (active + unknown >= least) {
      notes.addAll(inactive.values());
    } else {
      String text =
          Text.count(active, "active port")
              + ", expected at least "
              + least
              + (inactive.isEmpty() ? "" : ": " + Text.some(inactive.values()));
      boolean covered = silences.all() || active + unknown + excused >= least;
      (covered ? silenced : findings).add(group(Status.CRITICAL, text));
    }
    if (!blind.isEmpty()) {
      find(
          Status.WARNING,
          "counters stuck at their maximum hide new errors, clear them with perfquery -R or"
              + " opapmaquery: "
              + Text.some(blind));
      notes.addAll(blind.stream().map(text -> "full: " + text).toList());
    }
    findings.sort(Group.WORST_FIRST);
    String text =
        active
            + " of "
            + Text.count(ports, "port")
            + " active"
            + (uncounted > 0 ? ", " + uncounted + " without error counters" : "")
            + judged.leftAside()
            + (!findings.isEmpty()
                ? "; " + findings.get(0).text()
                : silenced.isEmpty() ? ", no new errors" : "");
    List<Metric> metrics =
        List.of(
            Metric.size("ports", ports),
            Metric.count("active", active),
            Metric.count("findings", findings.size(), given));
    Coverage coverage = new Coverage(ports - unknown, ports, "port");
    return new Verdict(
        NAME,
        Verdict.byCount(findings, given),
        new Summary(text, metrics, notes).covering(coverage, null),
        coverage,
        findings,
        silenced);
  }

  /** A finding that a silence can cover, unlike one about what cannot be read. */
  private void fault(String label, Status status, String text) {
    (silences.covers(label) ? silenced : findings).add(group(status, text));
  }

  private void find(Status status, String text) {
    findings.add(group(status, text));
  }

  /** The findings of this check are not tracked, so a running number is enough for their ids. */
  private Group group(Status status, String text) {
    return Group.of(
        Finding.of(Kind.LOCAL_PORT, Subject.FABRIC, status, text)
            .ofPart("" + (findings.size() + silenced.size())));
  }

  private static String gbps(BigDecimal rate) {
    return rate.stripTrailingZeros().toPlainString() + " Gb/s";
  }
}
