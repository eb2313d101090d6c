package io.fabricbeans.queries.work;

import io.fabricbeans.health.Situation;
import io.fabricbeans.health.checks.FabricCheck;
import io.fabricbeans.health.checks.Verdicts;
import io.fabricbeans.health.findings.Effect;
import io.fabricbeans.health.findings.Finding;
import io.fabricbeans.health.findings.Group;
import io.fabricbeans.health.findings.Islands;
import io.fabricbeans.health.findings.Kind;
import io.fabricbeans.health.findings.LossyEnds;
import io.fabricbeans.health.findings.Subject;
import io.fabricbeans.model.Guid;
import io.fabricbeans.snapshot.baseline.Inventory;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Decides which findings need work at the racks, and on which piece. A new kind needs such work
 * unless it is listed here.
 */
final class Handwork {
  /** What is put right from a desk, or is no fault of the part that it names. */
  private static final Set<Kind> DESK_WORK =
      EnumSet.of(
          Kind.STUCK,
          Kind.CONGESTION,
          Kind.CONGESTION_UNDATED,
          Kind.SLOW_RECEIVER,
          Kind.FULL_LINK,
          Kind.ADAPTER_SILENT,
          Kind.RENAMED,
          Kind.REPLACED,
          Kind.SECURITY_TRAP,
          Kind.SETTINGS,
          Kind.FIRMWARE,
          Kind.NAMES);

  private static final Set<String> DESK_CHECKS =
      Set.of(FabricCheck.SM.label(), FabricCheck.ROUTES.label(), FabricCheck.PARTITIONS.label());

  private final Inventory inventory;
  private final LossyEnds lossy;

  private Handwork(Situation situation) {
    inventory = situation.inventory();
    lossy = new LossyEnds(situation);
  }

  static boolean isNeededFor(Kind kind) {
    return kind.effect() != Effect.BLIND_SPOT
        && !DESK_CHECKS.contains(kind.check())
        && !DESK_WORK.contains(kind);
  }

  /** The findings of all checks, silenced or not, by the piece that each blames. */
  static Map<Piece, List<Finding>> in(Verdicts verdicts) {
    Handwork handwork = new Handwork(verdicts.situation());
    Map<Piece, List<Finding>> byPiece = new HashMap<>();
    for (FabricCheck check : FabricCheck.offeredIn(verdicts.situation())) {
      for (Group group : verdicts.ignoringSilences().of(check).groups()) {
        for (Finding finding : handwork.causes(group)) {
          Piece piece = handwork.blamed(finding);
          if (piece != null) {
            byPiece.computeIfAbsent(piece, unused -> new ArrayList<>()).add(finding);
          }
        }
      }
    }
    return byPiece;
  }

  /**
   * The findings of a group that call for work. One drop is no reason to touch a cable, and neither
   * is the flapping of very many at once.
   */
  private List<Finding> causes(Group group) {
    if (group.worst().kind() == Kind.SWITCH_MISSING) {
      return Islands.suspects(inventory, group.members());
    }
    boolean widespread =
        group.faults() == 1 && group.members().size() >= PastFaults.TOO_MANY_AT_ONCE;
    return group.members().stream()
        .filter(each -> isNeededFor(each.kind()) && each.kind().effect() != Effect.PAST_DROP)
        .filter(each -> !widespread || each.kind() != Kind.FLAPPING)
        .toList();
  }

  private @Nullable Piece blamed(Finding finding) {
    Guid lossySwitch = lossy.of(finding);
    Guid node = finding.node();
    if (lossySwitch != null) {
      return Piece.whole(Subject.of(lossySwitch));
    }
    if (node == null) {
      Subject subject = finding.subject();
      return subject.equals(Subject.FABRIC)
          ? null
          : Piece.whole(
              subject instanceof Subject.OfPort port
                  ? Subject.cableIn(inventory, port.port())
                  : subject);
    }
    String host = inventory.names().host(node);
    boolean absent = finding.kind().isAbsentAdapter() || finding.kind() == Kind.AWAITED;
    if (absent && host != null && finding.kind() != Kind.ADAPTER_CUT_OFF && isAway(host)) {
      return Piece.whole(new Subject.OfHost(host));
    }
    // An adapter that is missing, or an uplink that the audit would move, is looked for at its
    // cable.
    List<Subject> cables =
        finding.related().stream()
            .filter(port -> !port.isNode())
            .map(port -> Subject.cableIn(inventory, port))
            .distinct()
            .toList();
    if (cables.size() == 1 && (absent || finding.kind().isOfAudit())) {
      return Piece.whole(cables.get(0));
    }
    return new Piece(
        finding.subject(), finding.part().isEmpty() ? null : finding.kind(), finding.part());
  }

  private boolean isAway(String host) {
    return inventory.adaptersOf(host).stream()
        .allMatch(each -> inventory.topology().node(each) == null);
  }
}
