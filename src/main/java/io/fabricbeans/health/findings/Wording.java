package io.fabricbeans.health.findings;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.formats.HostList;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.baseline.Names;
import io.fabricbeans.snapshot.physical.Timed;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes lines of findings: the subject's name, what is wrong, and what helps to find the part. */
public final class Wording {
  private final Snapshot snapshot;
  private final Inventory inventory;
  private final Names names;

  public Wording(Snapshot snapshot) {
    this.snapshot = snapshot;
    this.inventory = snapshot.inventory();
    this.names = snapshot.names();
  }

  public String line(Finding finding) {
    return line(List.of(finding));
  }

  /** The same with what is wrong first, for a reader who sees only the start. */
  public String reason(Finding finding) {
    String subject = subject(finding);
    return finding.detail() + (subject.isEmpty() ? "" : ": " + subject) + facts(List.of(finding));
  }

  /** Of several findings about one subject, which is named once. */
  String line(List<Finding> ofOneSubject) {
    String subject = subject(ofOneSubject.get(0));
    return (subject.isEmpty() ? "" : subject + ": ")
        + ofOneSubject.stream().map(Finding::detail).collect(Collectors.joining("; "))
        + facts(ofOneSubject);
  }

  /** Of missing adapters of one host, or one that has no host. */
  String missingAdapters(List<Finding> missing) {
    return adapters(missing) + ": " + missing.get(0).detail() + facts(missing);
  }

  /** Of missing switches. Those next to what can be reached are the suspects, and are named. */
  String missingSwitches(List<Finding> missing) {
    List<Finding> suspects = Islands.suspects(inventory, missing);
    return switches(missing) + ": " + suspects.get(0).detail() + facts(suspects);
  }

  /** Such as {@code 2 hosts (gpu[07-08])}. Adapters that have no host go by their own names. */
  public String hostsOf(Collection<Guid> adapters) {
    List<String> hosts =
        adapters.stream().flatMap(guid -> Stream.ofNullable(names.host(guid))).distinct().toList();
    List<String> nameless =
        Text.sorted(adapters.stream().filter(guid -> names.host(guid) == null).map(names::show));
    return Stream.of(hosts.isEmpty() ? "" : hostList(hosts), Text.some(nameless))
        .filter(part -> !part.isEmpty())
        .collect(Collectors.joining(" and "));
  }

  static String hostList(Collection<String> hosts) {
    return Text.count(hosts.size(), "host") + " (" + HostList.compress(List.copyOf(hosts)) + ")";
  }

  /** Empty where the detail is a whole sentence, as the audit's are. */
  String subject(Finding finding) {
    Subject subject = finding.subject();
    if (finding.kind().isOfAudit()) {
      return "";
    }
    if (finding.kind() == Kind.SWITCH_MISSING) {
      return switches(List.of(finding));
    }
    if (finding.kind().isAbsentAdapter()) {
      return adapters(List.of(finding));
    }
    if (subject instanceof Subject.OfCable cable) {
      return names.show(cable.link());
    }
    if (subject instanceof Subject.OfPort port) {
      return names.show(port.port());
    }
    if (subject instanceof Subject.OfNode node) {
      return node(node.guid(), finding.kind());
    }
    return subject instanceof Subject.OfHost host ? "host " + Text.oneLine(host.name()) : "";
  }

  private String node(Guid guid, Kind kind) {
    String serial =
        kind.check().equals(Kind.HOT.check())
            ? snapshot.physical().node(guid).device().serialNumber()
            : null;
    return (inventory.isSwitch(guid) ? "switch " : "")
        + names.show(guid)
        + (serial == null ? "" : " (S/N " + Text.oneLine(serial) + ")");
  }

  private String adapters(List<Finding> missing) {
    Guid first = requireNonNull(missing.get(0).node());
    String host = names.host(first);
    int all = host == null ? 1 : inventory.adaptersOf(host).size();
    List<String> cables =
        Text.sorted(
            missing.stream()
                .flatMap(each -> each.related().stream())
                .flatMap(port -> Stream.ofNullable(inventory.baseline().cableAt(port)))
                .map(cable -> names.show(cable.link()))
                .distinct());
    return (host == null ? names.show(first) : "host " + host)
        + (all == 1
            ? ""
            : (missing.size() == all ? ", all " : ", " + missing.size() + " of ")
                + all
                + " adapters")
        + clause("", cables);
  }

  private String switches(List<Finding> missing) {
    List<Finding> suspects = Islands.suspects(inventory, missing);
    Set<Guid> adapters =
        missing.stream().flatMap(each -> each.sufferers().stream()).collect(Collectors.toSet());
    List<String> hosts =
        adapters.stream().flatMap(guid -> Stream.ofNullable(names.host(guid))).distinct().toList();
    long nameless =
        adapters.stream()
            .map(inventory.baseline().nodes()::get)
            .filter(node -> node != null && node.host() == null && !node.aggregationNode())
            .count();
    StringJoiner behind =
        new StringJoiner(", ", suspects.size() == 1 ? ", and behind it " : ", and behind them ", "")
            .setEmptyValue("");
    if (missing.size() > suspects.size()) {
      behind.add(Text.count(missing.size() - suspects.size(), "switch"));
    }
    if (nameless > 0) {
      behind.add(Text.count(nameless, "unnamed adapter"));
    }
    if (!hosts.isEmpty()) {
      behind.add(hostList(hosts));
    }
    return (suspects.size() == 1 ? "switch " : "switches ")
        + Text.some(suspects, each -> names.show(requireNonNull(each.node())))
        + behind;
  }

  /** Why cables last dropped, their serial numbers, and the racks of their ends or of a switch. */
  private String facts(List<Finding> findings) {
    List<Finding> ofCables =
        findings.stream()
            .filter(each -> each.cable() != null || each.kind().isAbsentAdapter())
            .filter(each -> !each.kind().isOfAudit())
            .toList();
    List<PortId> ends =
        ofCables.stream().flatMap(Finding::ports).filter(port -> !port.isNode()).toList();
    Stream<Guid> switches =
        findings.stream()
            .filter(each -> !each.kind().isOfAudit())
            .flatMap(each -> Stream.ofNullable(each.node()))
            .filter(inventory::isSwitch);
    boolean dropped =
        ofCables.stream()
            .anyMatch(each -> each.kind().effect().isDrop() && each.kind() != Kind.STUCK);
    return clause(
            "last reason: ",
            dropped ? distinct(ends.stream().flatMap(this::downReason)) : List.of())
        + clause(
            "cable S/N ",
            distinct(
                ends.stream()
                    .flatMap(
                        end -> Stream.ofNullable(snapshot.physical().port(end).serialNumber()))))
        + names.whereabouts(
            Stream.concat(ofCables.stream().flatMap(Finding::ports).map(PortId::node), switches));
  }

  /**
   * Why the port's link last went down. A reason that was read before the last drop is about an
   * earlier drop, and is left out.
   */
  private Stream<String> downReason(PortId end) {
    Timed<String> reason = snapshot.physical().port(end).linkDownReason();
    Instant dropped = snapshot.history().lastDropAt(snapshot.inventory().linkAt(end));
    return reason == null || (dropped != null && reason.atMillis() < dropped.toEpochMilli())
        ? Stream.empty()
        : Stream.of(reason.value());
  }

  private static List<String> distinct(Stream<String> facts) {
    return Text.sorted(facts.distinct());
  }

  private static String clause(String label, List<String> facts) {
    return facts.isEmpty() ? "" : " (" + label + Text.some(facts, Text::oneLine) + ")";
  }
}
