package io.fabricbeans.outputs.acceptance;

import static io.fabricbeans.outputs.acceptance.Html.tag;

import io.fabricbeans.diagnose.Diagnosis;
import io.fabricbeans.diagnose.LinkSoak;
import io.fabricbeans.diagnose.Outcome;
import io.fabricbeans.health.Status;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.snapshot.baseline.KnownNode;
import io.fabricbeans.snapshot.baseline.Names;
import io.fabricbeans.snapshot.congestion.Wait;
import io.fabricbeans.snapshot.physical.BitErrorRates;
import io.fabricbeans.snapshot.physical.PortDiagnostics;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The report's row for each link. */
final class LinkTable {
  private static final String UNREAD = "–";
  private static final List<String> UNITS = List.of("B", "kB", "MB", "GB", "TB", "PB", "EB");

  /** Under this share of its rate, a link counts as idle. */
  private static final int IDLE_PERCENT = 1;

  private final Diagnosis diagnosis;
  private final Snapshot snapshot;
  private final List<Outcome.Problem> findings;
  private final Map<Link, List<Integer>> numbersByLink = new HashMap<>();

  private LinkTable(Diagnosis diagnosis, List<Outcome.Problem> findings) {
    this.diagnosis = diagnosis;
    this.snapshot = diagnosis.fabric().snapshot();
    this.findings = findings;
    for (int n = 0; n < findings.size(); n++) {
      for (Link link : findings.get(n).links()) {
        numbersByLink.computeIfAbsent(link, unused -> new ArrayList<>()).add(n + 1);
      }
    }
  }

  /** {@code findings} are worst first, and numbered from 1. */
  static Html of(Diagnosis diagnosis, List<Outcome.Problem> findings) {
    return new LinkTable(diagnosis, findings).section();
  }

  private Html section() {
    List<Html> rows =
        Text.sorted(diagnosis.links().stream(), each -> snapshot.names().show(each.link())).stream()
            .sorted(Comparator.comparing(this::status).reversed())
            .map(this::row)
            .toList();
    long idle =
        diagnosis.links().stream()
            .map(this::loadPercent)
            .filter(load -> load != null && load < IDLE_PERCENT)
            .count();
    return tag(
        "section.links",
        tag("h2", "Links"),
        tag(
            "p",
            Text.count(rows.size(), "link")
                + ", worst first"
                + (snapshot.inventory().baseline().nodes().values().stream()
                        .anyMatch(KnownNode::aggregationNode)
                    ? ", without those inside switches to their SHARP nodes"
                    : "")
                + ". Traffic, errors and drops are those of the soak, and the load is that of the"
                + " busier direction. Waits are the share of the soak in which an end could not"
                + " send, and the bandwidth that this cost. They are given only for switches whose"
                + " length of a PortXmitWait tick is known."
                + " “Before” is what the error counters held already. The raw bit error rate (BER)"
                + " is that of the worse end. A dash means not read."
                + (idle == 0
                    ? ""
                    : " %s had under %d%% load, which is no test under traffic."
                        .formatted(Text.count(idle, "link"), IDLE_PERCENT))),
        Html.table(
            "links",
            List.of(
                "End A",
                "End B",
                "Rate",
                "#A to B",
                "#B to A",
                "#Load",
                "#Waits",
                "#Errors",
                "#Before",
                "#Drops",
                "#Raw BER",
                "Cable serial",
                "Result"),
            rows));
  }

  private Status status(LinkSoak soak) {
    List<Integer> numbers = numbersByLink.get(soak.link());
    return numbers != null
        ? findings.get(numbers.get(0) - 1).status()
        : soak.watched() ? Status.OK : Status.UNKNOWN;
  }

  private Html row(LinkSoak soak) {
    Names names = snapshot.names();
    List<PortId> ends =
        soak.link()
            .ends()
            .sorted(
                Comparator.comparing((PortId end) -> !snapshot.inventory().isSwitch(end.node()))
                    .thenComparing(names::show))
            .toList();
    List<PortDiagnostics> physical = ends.stream().map(snapshot.physical()::port).toList();
    Double load = loadPercent(soak);
    List<Integer> numbers = numbersByLink.getOrDefault(soak.link(), List.of());
    return tag(
        "tr",
        tag("td", names.show(ends.get(0))),
        tag("td", names.show(ends.get(1))),
        tag("td.w", Objects.toString(rate(soak.link()), "down")),
        tag("td.n", bytes(soak.bytesFrom(ends.get(0)))),
        tag("td.n", bytes(soak.bytesFrom(ends.get(1)))),
        tag("td.n", load == null ? UNREAD : Math.round(load) + "%"),
        tag("td.n", waits(soak)),
        tag("td.n", number(soak.errors())),
        tag("td.n", number(soak.earlierErrors())),
        tag("td.n", soak.watched() || soak.drops() > 0 ? number(soak.drops()) : UNREAD),
        tag(
            "td.n",
            physical.stream()
                .flatMap(end -> Stream.ofNullable(end.bitErrors().rates()))
                .map(rates -> rates.value().raw())
                .max(Comparator.naturalOrder())
                .map(BitErrorRates::show)
                .orElse(UNREAD)),
        tag(
            "td",
            physical.stream()
                .flatMap(end -> Stream.ofNullable(end.serialNumber()))
                .distinct()
                .reduce((one, other) -> one + ", " + other)
                .orElse(UNREAD)),
        tag(
            "td.w",
            AcceptanceReport.badge(status(soak)),
            numbers.isEmpty()
                ? List.of()
                : tag("small", "no. " + Text.some(numbers, n -> "" + n, 3))));
  }

  private @Nullable LinkRate rate(Link link) {
    Port port = snapshot.topology().port(link.first());
    return port == null || !link.second().equals(port.peer()) ? null : port.link().rate();
  }

  private @Nullable Double loadPercent(LinkSoak soak) {
    LinkRate rate = rate(soak.link());
    Long one = soak.bytesFromFirst();
    Long other = soak.bytesFromSecond();
    double seconds = diagnosis.soak().toMillis() / 1e3;
    return rate == null || !rate.known() || one == null || other == null || seconds == 0
        ? null
        : Math.min(100, rate.utilizationPercent(Math.max(one, other) / seconds));
  }

  private String waits(LinkSoak soak) {
    LinkRate rate = rate(soak.link());
    Double waited = soak.secondsWaited();
    double seconds = diagnosis.soak().toMillis() / 1e3;
    return rate == null || waited == null || seconds == 0
        ? UNREAD
        : waited == 0 ? "0%" : Wait.of(waited / seconds, rate).brief();
  }

  static String number(@Nullable Long count) {
    return count == null ? UNREAD : String.format(Locale.ROOT, "%,d", count);
  }

  private static String bytes(@Nullable Long count) {
    if (count == null || count < 1000) {
      return count == null ? UNREAD : count + " B";
    }
    int thousands = (int) Math.log10((double) count) / 3;
    return String.format(
        Locale.ROOT, "%.1f %s", count / Math.pow(1000, thousands), UNITS.get(thousands));
  }
}
