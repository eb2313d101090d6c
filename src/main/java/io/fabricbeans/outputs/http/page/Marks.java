package io.fabricbeans.outputs.http.page;

import io.fabricbeans.health.Status;
import io.fabricbeans.health.checks.FabricCheck;
import io.fabricbeans.health.checks.Verdicts;
import io.fabricbeans.health.findings.Finding;
import io.fabricbeans.model.PortId;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The worst fault at each port, and under port 0 at each node. How it was built is no fault. */
final class Marks {
  /** A finding in a word, such as "flapping". */
  record Mark(Status status, String word) {}

  private final Map<PortId, Mark> byPort = new HashMap<>();

  Marks(Verdicts verdicts) {
    this(verdicts, check -> check != FabricCheck.AUDIT);
  }

  Marks(Verdicts verdicts, Predicate<FabricCheck> shown) {
    for (FabricCheck check :
        FabricCheck.offeredIn(verdicts.situation()).stream().filter(shown).toList()) {
      for (Finding finding : verdicts.of(check).findings().toList()) {
        // Only the kinds of link faults mean something out of their context.
        String word = check == FabricCheck.LINKS ? finding.kind().label() : check.label();
        Mark mark = new Mark(finding.status(), word);
        finding.ports().forEach(port -> byPort.merge(port, mark, Marks::worse));
      }
    }
  }

  @Nullable Mark worstOf(Stream<PortId> ports) {
    return ports
        .flatMap(port -> Stream.ofNullable(byPort.get(port)))
        .reduce(Marks::worse)
        .orElse(null);
  }

  private static Mark worse(Mark first, Mark second) {
    return second.status().compareTo(first.status()) > 0 ? second : first;
  }
}
