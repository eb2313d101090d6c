package io.fabricbeans.health.findings;

import io.fabricbeans.health.Status;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Findings that are shown as one line. A finding that no rule joins to others is a group by itself,
 * and gives it its id.
 *
 * @param members worst first
 * @param faults as how many it counts against a caller's ranges
 */
public record Group(String id, String text, List<Finding> members, int faults) {
  public static final Comparator<Group> WORST_FIRST =
      Comparator.comparing(Group::worst, Finding.WORST_FIRST).thenComparing(Group::text);

  /** Of a finding about the daemon or this host, whose detail is its whole line. */
  public static Group of(Finding finding) {
    return new Group(finding.id(), finding.detail(), List.of(finding), 1);
  }

  public Finding worst() {
    return members.get(0);
  }

  public Status status() {
    return worst().status();
  }

  /** The earliest start among its members. */
  public @Nullable Instant since() {
    return members.stream()
        .flatMap(each -> Stream.ofNullable(each.since()))
        .min(Comparator.naturalOrder())
        .orElse(null);
  }

  public Group prefixed(String prefix) {
    return new Group(id, prefix + text, members, faults);
  }

  public Group shifted(Duration by) {
    return new Group(id, text, members.stream().map(each -> each.shifted(by)).toList(), faults);
  }
}
