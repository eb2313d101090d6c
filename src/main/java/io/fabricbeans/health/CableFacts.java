package io.fabricbeans.health;

import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import io.fabricbeans.physical.PortDiagnostics;
import io.fabricbeans.physical.Timed;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Adds to the findings of any check their cable's serial number and place, and why it dropped. */
final class CableFacts {
  private static final Set<String> DROPS =
      Set.of(
          LinksExamination.DOWN,
          LinksExamination.FLAPPING,
          LinksExamination.BOUNCED,
          ShortDrops.KIND,
          Outages.HOST);

  private CableFacts() {}

  static List<Finding> added(Situation situation, List<Finding> findings) {
    return findings.stream().map(finding -> added(situation, finding)).toList();
  }

  /** Whether it is about one cable and nothing else. */
  static boolean aboutOneCable(Situation situation, Finding finding) {
    if (finding.subjects().size() != 1 || finding.status() == Status.UNKNOWN) {
      return false;
    }
    List<PortId> subject = finding.subjects().get(0);
    return !subject.get(0).isNode() && subject.equals(situation.cableOf(subject.get(0)));
  }

  private static Finding added(Situation situation, Finding finding) {
    // A host's cable that dies shows as the host's going missing.
    if (!finding.kind().equals(Outages.HOST) && !aboutOneCable(situation, finding)) {
      return finding;
    }
    Snapshot snapshot = situation.snapshot();
    List<PortId> ends = finding.ports().filter(port -> !port.isNode()).toList();
    List<String> reasons =
        DROPS.contains(finding.kind())
            ? ends.stream().flatMap(end -> reason(snapshot, end)).distinct().toList()
            : List.of();
    return finding.worded(
        finding.text() + clause("last reason: ", reasons) + identity(snapshot, finding));
  }

  /** A part of the finding's text, without the serial numbers and places that were added to it. */
  static String withoutIdentity(Situation situation, Finding finding, String text) {
    return text.replace(identity(situation.snapshot(), finding), "");
  }

  private static String identity(Snapshot snapshot, Finding finding) {
    return clause(
            "cable S/N ",
            finding
                .ports()
                .map(snapshot.physical()::port)
                .map(PortDiagnostics::serialNumber)
                .filter(Objects::nonNull)
                .distinct()
                .toList())
        + snapshot.names().whereabouts(finding.ports().map(PortId::node));
  }

  private static String clause(String label, List<String> facts) {
    return facts.isEmpty() ? "" : " (" + label + Text.some(facts, Text::oneLine) + ")";
  }

  /** One that was read before the last drop is the reason for an earlier one. */
  private static Stream<String> reason(Snapshot snapshot, PortId end) {
    Timed<String> reason = snapshot.physical().port(end).linkDownReason();
    PortHistory history = snapshot.history().of(end);
    Instant dropped =
        history == null || history.drops().isEmpty()
            ? Instant.EPOCH
            : history.drops().get(history.drops().size() - 1).at();
    return reason == null || reason.atMillis() < dropped.toEpochMilli()
        ? Stream.empty()
        : Stream.of(reason.value());
  }
}
