package io.fabricbeans.outputs.http.page;

import io.fabricbeans.health.Situation;
import io.fabricbeans.health.Status;
import io.fabricbeans.health.checks.FabricCheck;
import io.fabricbeans.health.checks.Verdicts;
import io.fabricbeans.health.findings.Finding;
import io.fabricbeans.health.findings.Kind;
import io.fabricbeans.health.findings.Wording;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import io.fabricbeans.outputs.http.page.Arrow.Role;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.baseline.Names;
import io.fabricbeans.snapshot.congestion.CongestionTree;
import io.fabricbeans.snapshot.congestion.Wait;
import io.fabricbeans.snapshot.routing.RouteAnalysis;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the cables over which congestion trees and routing faults stretch. */
final class Arrows {
  /** Arrows that are equal in this would lie on top of each other. Null stands for hosts. */
  private record Way(Role role, Status status, @Nullable Guid from, @Nullable Guid to) {}

  private final Situation situation;
  private final Inventory inventory;
  private final Wording wording;
  private final Map<Way, Arrow> found = new LinkedHashMap<>();

  private Arrows(Situation situation) {
    this.situation = situation;
    this.inventory = situation.inventory();
    this.wording = new Wording(situation.snapshot());
  }

  /** Of the congestion trees that no silence covers. */
  static List<Arrow> ofCongestion(Verdicts verdicts) {
    Arrows arrows = new Arrows(verdicts.situation());
    verdicts.of(FabricCheck.CONGESTION).findings().forEach(arrows::addTree);
    return List.copyOf(arrows.found.values());
  }

  /** Of the loops and the imbalances that no silence covers. */
  static List<Arrow> ofRoutes(Verdicts verdicts) {
    Arrows arrows = new Arrows(verdicts.situation());
    RouteAnalysis analysis = verdicts.situation().snapshot().routing().analysis();
    if (analysis != null) {
      verdicts.of(FabricCheck.ROUTES).findings().forEach(each -> arrows.addRoutes(each, analysis));
    }
    return List.copyOf(arrows.found.values());
  }

  private void addTree(Finding finding) {
    for (CongestionTree tree : situation.snapshot().congestion().trees()) {
      if (finding.kind().isCongestionTree() && finding.subject().ports().contains(tree.root())) {
        add(Role.ROOT, tree.root(), finding, wording.line(finding));
        tree.waiting().stream()
            .sorted()
            .forEach(port -> add(Role.WAITING, port, finding, whyItWaits(port, tree)));
      }
    }
  }

  private String whyItWaits(PortId port, CongestionTree tree) {
    Wait wait = situation.waitOf(port);
    return inventory.names().show(port)
        + " waits "
        + (wait == null ? "" : wait.show() + " ")
        + "because of "
        + inventory.showCable(tree.root());
  }

  private void addRoutes(Finding finding, RouteAnalysis analysis) {
    Stream<PortId> ports =
        switch (finding.kind()) {
          case CREDIT_LOOP -> finding.related().stream();
          case ROUTING_LOOP ->
              analysis.faults().stream()
                  .filter(fault -> fault.isLoop() && fault.node().equals(finding.node()))
                  .flatMap(fault -> fault.example().exits().stream());
          case IMBALANCE ->
              analysis.imbalances(inventory.asBuilt()::shape).stream()
                  .map(imbalance -> imbalance.busiest().port())
                  .filter(port -> port.node().equals(finding.node()));
          default -> Stream.empty();
        };
    Role role = finding.kind() == Kind.IMBALANCE ? Role.CROWDED : Role.CYCLE;
    ports.forEach(port -> add(role, port, finding, wording.line(finding)));
  }

  private void add(Role role, PortId from, Finding finding, String text) {
    PortId to = inventory.farEnd(from);
    // The cable may have gone since the counters or the tables were read.
    if (to != null && inventory.hasPeer(from)) {
      Names names = inventory.names();
      found.merge(
          new Way(role, finding.status(), switchOf(from), switchOf(to)),
          new Arrow(
              role,
              Place.of(from, names),
              Place.of(to, names),
              finding.status(),
              finding.kind().label(),
              Text.oneLine(text),
              1),
          Arrow::plus);
    }
  }

  private @Nullable Guid switchOf(PortId port) {
    return inventory.isSwitch(port.node()) ? port.node() : null;
  }
}
