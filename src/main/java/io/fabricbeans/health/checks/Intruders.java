package io.fabricbeans.health.checks;

import io.fabricbeans.health.Situation;
import io.fabricbeans.health.Status;
import io.fabricbeans.health.findings.Finding;
import io.fabricbeans.health.findings.Kind;
import io.fabricbeans.health.findings.Subject;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import io.fabricbeans.snapshot.baseline.Baseline;
import io.fabricbeans.snapshot.baseline.Names;
import io.fabricbeans.snapshot.baseline.Replacements;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** The findings about what a locked baseline has kept out. */
final class Intruders {
  private static final String NEW = "new, and not accepted into the locked baseline";

  private final Situation situation;
  private final Baseline baseline;
  private final Names names;

  Intruders(Situation situation) {
    this.situation = situation;
    this.baseline = situation.inventory().baseline();
    this.names = situation.names();
  }

  /** Whether a link that is not in the baseline is reported here. */
  boolean explains(Link link) {
    return baseline.barred(link);
  }

  /** Whether a missing node is a switch that was never accepted, or was only seen behind one. */
  boolean explains(Guid missing) {
    Set<Guid> unaccepted = baseline.remarks().unaccepted();
    return unaccepted.contains(missing)
        || (!unaccepted.isEmpty()
            && baseline.farEnds(missing).stream()
                .anyMatch(
                    far ->
                        unaccepted.contains(far.node())
                            && situation.snapshot().topology().node(far.node()) == null));
  }

  /** One for each new switch with its cables, and one for each other cable. */
  List<Finding> findings(Replacements replacements) {
    Set<Guid> unaccepted = baseline.remarks().unaccepted();
    List<Link> links =
        situation.inventory().differences().moved().stream().filter(this::explains).toList();
    List<Finding> findings = new ArrayList<>();
    for (Guid guid : new TreeSet<>(unaccepted)) {
      if (!replacements.successors().containsValue(guid)) {
        findings.add(newSwitch(guid, links));
      }
    }
    for (Link link : links) {
      if (link.ends().noneMatch(end -> unaccepted.contains(end.node()))) {
        findings.add(
            Finding.of(Kind.UNACCEPTED, Subject.of(link), Status.WARNING, NEW)
                .startedAt(situation.snapshot().since(link)));
      }
    }
    return findings;
  }

  private Finding newSwitch(Guid guid, List<Link> links) {
    List<Link> own = links.stream().filter(link -> link.touches(guid)).toList();
    String text =
        situation.snapshot().topology().node(guid) == null
            ? "came and went while the baseline was locked, and was never accepted"
            : NEW + (own.isEmpty() ? "" : " (" + Text.some(own, names::show) + ")");
    return Finding.of(Kind.UNACCEPTED, Subject.of(guid), Status.WARNING, text)
        .startedAt(situation.snapshot().since(PortId.ofNode(guid)));
  }
}
