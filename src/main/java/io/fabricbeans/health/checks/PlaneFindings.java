package io.fabricbeans.health.checks;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.health.Situation;
import io.fabricbeans.health.Status;
import io.fabricbeans.health.audit.AuditFinding;
import io.fabricbeans.health.findings.Finding;
import io.fabricbeans.health.findings.Kind;
import io.fabricbeans.health.findings.Subject;
import io.fabricbeans.model.ComponentHealth;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.Plane;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import io.fabricbeans.model.planes.PlaneFaults;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.snapshot.baseline.Inventory;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the checks say of XDR's planes and chips. A single poor plane is a degraded link instead.
 */
public final class PlaneFindings {
  private PlaneFindings() {}

  /** The chips that are lost, and the switches whose planes cannot be told. */
  static List<Finding> ofTopology(Situation situation) {
    List<Finding> findings = new ArrayList<>();
    situation
        .inventory()
        .planes()
        .lostChips()
        .forEach((guid, planes) -> findings.add(lostChips(situation.inventory(), guid, planes)));
    // A chip whose key is not known is unread, and has a finding that says so.
    Set<PortId> keyless = situation.inventory().topology().keyless();
    findings.removeIf(lost -> keyless.stream().anyMatch(port -> port.node().equals(lost.node())));
    String unfolded = unfolded(situation);
    if (unfolded != null) {
      findings.add(
          Finding.of(Kind.PLANES_UNKNOWN, Subject.FABRIC, Status.UNKNOWN, unfolded)
              .mentioning(
                  situation.inventory().planes().unfolded().stream().map(PortId::ofNode).toList()));
    }
    return findings;
  }

  private static Finding lostChips(Inventory inventory, Guid guid, SortedSet<Integer> planes) {
    Set<Guid> adapters =
        requireNonNull(inventory.topology().node(guid)).ports().stream()
            .filter(port -> port.link().planes() != null)
            .flatMap(port -> Stream.ofNullable(port.peer()))
            .map(PortId::node)
            .filter(far -> !inventory.isSwitch(far))
            .collect(Collectors.toSet());
    String text =
        (planes.size() == 1
                ? "the chip of " + named(planes) + " is"
                : "the chips of " + named(planes) + " are")
            + " missing, which slows every link of the switch";
    return Finding.of(Kind.CHIP_MISSING, Subject.of(guid), Status.CRITICAL, text)
        .sufferedBy(adapters);
  }

  private static String named(Collection<Integer> planes) {
    return (planes.size() == 1 ? "plane " : "planes ")
        + Text.and(planes.stream().map(String::valueOf).toList(), Plane.COUNT);
  }

  /** Why the fabric's shape cannot be judged, or null if it can. */
  static @Nullable String unfolded(Situation situation) {
    List<Guid> switches = situation.inventory().planes().unfolded();
    return switches.isEmpty()
        ? null
        : "it is not known which links of "
            + Text.some(switches, situation.names()::show)
            + " are planes of one cable, so each link is shown by itself";
  }

  /** Which planes were not read, or null if all were. */
  static @Nullable String unread(Situation situation) {
    SortedSet<Integer> planes = situation.inventory().planes().unread();
    return planes.isEmpty() ? null : named(planes) + " could not be reached";
  }

  /** Cables whose planes lead to different places. */
  static List<AuditFinding> wiring(Inventory inventory) {
    return AuditFinding.sorted(
        inventory.planes().astray().stream().map(port -> astray(inventory, port)));
  }

  private static AuditFinding astray(Inventory inventory, Port port) {
    Link link = new Link(port.id(), requireNonNull(port.peer()));
    List<Integer> planes =
        port.link().planesThat(plane -> plane.condition() == Plane.Condition.ASTRAY).stream()
            .map(Plane::number)
            .toList();
    return new AuditFinding(
        AuditFinding.Kind.WIRING,
        inventory.names().show(link)
            + ": "
            + named(planes)
            + (planes.size() == 1 ? " leads" : " lead")
            + " to another port or plane",
        List.of(link.ends().toList()),
        List.of(),
        "planes");
  }

  /**
   * Whether all the slow links of a finding are slow because of a poor plane, which other checks
   * report.
   */
  static boolean tellsOfPoorPlanes(AuditFinding finding, Inventory inventory) {
    return finding.kind() == AuditFinding.Kind.RATE
        && finding
            .ports()
            .map(inventory.topology()::port)
            .allMatch(port -> port != null && !port.link().poorPlanes().isEmpty());
  }

  /**
   * What keeps the daemon from walking every plane, for the {@code monitor} check.
   *
   * @param port the local port in use, such as {@code mlx5_0:1}
   */
  public static Optional<ComponentHealth> walk(String fabric, Snapshot snapshot, String port) {
    PlaneFaults faults = snapshot.inventory().planes();
    String add = "'rdma dev add smi0 type SMI parent " + port.replaceFirst(":\\d+$", "") + "'";
    String trouble = null;
    if (faults.anyPlanes() && snapshot.managers().now().copied()) {
      trouble =
          "the planes are not read one by one, since "
              + port
              + " sends no SMPs: run "
              + add
              + ", leave fabricbeans.discovery at auto, and restart the daemon";
    } else if (!faults.unread().isEmpty()) {
      trouble =
          named(faults.unread())
              + " cannot be discovered from "
              + port
              + ": check its cable, its switch and any keys. If all are sound, run 'rdma dev del"
              + " smi0' and "
              + add;
    }
    return Optional.ofNullable(trouble)
        .map(detail -> new ComponentHealth("planes of " + fabric, false, detail));
  }
}
