package io.fabricbeans.queries;

import io.fabricbeans.health.Status;
import io.fabricbeans.health.findings.Coverage;
import io.fabricbeans.health.findings.Finding;
import io.fabricbeans.health.findings.Group;
import io.fabricbeans.health.findings.Verdict;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import io.fabricbeans.queries.past.Gaps;
import io.fabricbeans.snapshot.baseline.Names;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One line of a status. A field that its section lacks is null.
 *
 * @param section check, manager, finding or group. A group is the line under which several findings
 *     are shown.
 * @param name the check's; of a manager, its node's
 * @param since in ISO 8601, UTC
 * @param id the same after a restart, and on any daemon that watches the fabric
 * @param hosts those that it is about or that suffer from it
 * @param ports what it is about
 * @param group the id of the group that it is shown in, which is its own if it is shown alone
 * @param read how many of its {@code subjects} a check has read
 */
public record StatusLine(
    String section,
    String name,
    String status,
    String text,
    @Nullable String since,
    @Nullable String id,
    @Nullable String kind,
    @Nullable List<String> hosts,
    @Nullable List<NamedPort> ports,
    @Nullable String advice,
    @Nullable String group,
    @Nullable Integer read,
    @Nullable Integer subjects) {

  /** A port, or with port 0 a whole node. */
  public record NamedPort(String node, String guid, int port) {}

  /** A line that has only words. */
  static StatusLine plain(
      String section, String name, String status, String text, @Nullable String since) {
    return new StatusLine(
        section, name, status, text, since, null, null, null, null, null, null, null, null);
  }

  static StatusLine of(Verdict verdict) {
    return ofCheck(verdict.check(), verdict.status(), verdict.headline(), verdict.coverage());
  }

  public static StatusLine ofCheck(String name, Status status, String text, Coverage coverage) {
    return new StatusLine(
        "check",
        name,
        status.name(),
        text,
        null,
        null,
        null,
        null,
        null,
        null,
        null,
        coverage.read(),
        coverage.total());
  }

  /** Of a finding that is not tracked, and so has no id. */
  public static StatusLine ofFinding(
      String check, Status status, String kind, String text, String advice) {
    return new StatusLine(
        "finding",
        check,
        status.name(),
        text,
        null,
        null,
        kind,
        null,
        null,
        advice,
        null,
        null,
        null);
  }

  /** The one line that a group is shown as. */
  static StatusLine of(Group group, Names names) {
    boolean alone = group.members().size() == 1;
    return of(alone ? "finding" : "group", group, alone ? group.worst().id() : group.id(), names);
  }

  /** {@code shownIn} is the id of the group that these findings are shown in. */
  static StatusLine of(String section, Group group, String shownIn, Names names) {
    Finding worst = group.worst();
    Instant since = group.since();
    Stream<String> hosts = group.members().stream().flatMap(each -> each.hosts(names));
    Stream<PortId> ports = group.members().stream().flatMap(Finding::ports).distinct();
    return new StatusLine(
        section,
        worst.kind().check(),
        group.status().name(),
        group.text(),
        since == null ? null : Gaps.iso(since),
        group.members().size() == 1 ? worst.id() : group.id(),
        worst.kind().label(),
        Text.sorted(hosts.distinct()),
        // A group's ports are in its findings' lines.
        section.equals("group")
            ? null
            : Text.sorted(ports, names::show).stream()
                .map(
                    port ->
                        new NamedPort(
                            names.show(port.node()), port.node().toString(), port.number()))
                .toList(),
        worst.kind().advice(),
        shownIn,
        null,
        null);
  }
}
