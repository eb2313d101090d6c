package io.fabricbeans.monitor.diagnostics;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.health.Status;
import io.fabricbeans.health.findings.Finding;
import io.fabricbeans.health.findings.Kind;
import io.fabricbeans.health.findings.OpenFinding;
import io.fabricbeans.health.findings.OpenFindings;
import io.fabricbeans.health.findings.Subject;
import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Topology;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DiagnosticsScheduleTest {
  private static final Topology TOPOLOGY = FatTree.of(4, 16, 16).topology();
  private static final Duration INTERVAL = Duration.ofSeconds(100);
  private static final Instant START = Instant.parse("2030-01-01T00:00:00Z");

  private final DiagnosticsSchedule schedule = new DiagnosticsSchedule(INTERVAL);

  private List<PortId> due(int fromSecond, int toSecond) {
    List<PortId> due = new ArrayList<>();
    for (int second = fromSecond; second < toSecond; second++) {
      DiagnosticsSchedule.Batch batch = schedule.next(TOPOLOGY, START.plusSeconds(second));
      if (batch != null) {
        due.addAll(batch.targets());
      }
    }
    return due;
  }

  @Test
  void theFirstPassIsQuickAndEachLaterOneIsSpreadOverItsInterval() {
    List<PortId> all =
        TOPOLOGY.nodes().values().stream()
            .flatMap(node -> DiagnosticsSchedule.whole(node).stream())
            .toList();

    assertThat(due(0, 5)).containsExactlyInAnyOrderElementsOf(all);
    assertThat(due(5, 100)).isEmpty();

    List<PortId> second = new ArrayList<>();
    for (int quarter = 4; quarter < 8; quarter++) {
      List<PortId> part = due(25 * quarter, 25 * quarter + 25);
      assertThat(part).hasSizeBetween(all.size() / 6, all.size() / 3);
      second.addAll(part);
    }
    assertThat(second).containsExactlyInAnyOrderElementsOf(all);
  }

  @Test
  void aNewFindingHasBothEndsOfItsCableReadOnce() {
    due(0, 5);
    Link link = TOPOLOGY.links().findFirst().orElseThrow();

    schedule.judged(open(Kind.ERRORS, link, "10 errors"), TOPOLOGY);
    assertThat(due(5, 6)).containsAll(link.ends().toList()).hasSize(4);

    schedule.judged(open(Kind.ERRORS, link, "20 errors"), TOPOLOGY);
    assertThat(due(6, 7)).isEmpty();

    schedule.judged(open(Kind.POOR_SIGNAL, link, "raw BER"), TOPOLOGY);
    assertThat(due(7, 8)).isEmpty();
  }

  private static OpenFindings open(Kind kind, Link link, String detail) {
    Finding finding = Finding.of(kind, Subject.of(link), Status.WARNING, detail).startedAt(START);
    return OpenFindings.of(
        Stream.of(
            new OpenFinding(
                finding, OpenFinding.Presence.FOUND, START, Status.WARNING, null, false)),
        List.of());
  }
}
