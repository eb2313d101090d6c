package io.fabricbeans.health.checks;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.fabricbeans.health.Status;
import io.fabricbeans.health.audit.AuditFinding;
import io.fabricbeans.health.audit.EarlierErrors;
import io.fabricbeans.health.audit.SettingsAudit;
import io.fabricbeans.health.findings.Finding;
import io.fabricbeans.health.findings.Kind;
import io.fabricbeans.health.findings.Subject;
import io.fabricbeans.model.CounterSample;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.Management;
import io.fabricbeans.model.PKeyTable;
import io.fabricbeans.model.PortId;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.snapshot.baseline.AsBuilt;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.baseline.Remarks;
import io.fabricbeans.snapshot.counters.CounterTable;
import io.fabricbeans.snapshot.physical.PhysicalTable;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Stream;

/**
 * What the audit says of one fabric.
 *
 * @param findings accepted or not
 * @param skipped the rules that could not be applied, each with its reason
 */
public record AuditResult(Inventory inventory, List<AuditFinding> findings, List<String> skipped) {
  public static AuditResult of(Snapshot snapshot) {
    return of(
        snapshot.inventory(),
        snapshot.physical(),
        snapshot.managers().now(),
        snapshot.routing().keys());
  }

  /** Of a topology file, which tells of nothing but cables. */
  public static AuditResult of(Inventory inventory) {
    return of(inventory, PhysicalTable.EMPTY, Management.NONE, Map.of());
  }

  private static AuditResult of(
      Inventory inventory,
      PhysicalTable physical,
      Management management,
      Map<PortId, PKeyTable> keys) {
    AsBuilt asBuilt = inventory.asBuilt();
    SettingsAudit settings = inventory.settings(management, keys);
    return new AuditResult(
        inventory,
        Stream.of(PlaneFindings.wiring(inventory), asBuilt.findings(physical), settings.findings())
            .flatMap(List::stream)
            .filter(finding -> !PlaneFindings.tellsOfPoorPlanes(finding, inventory))
            .toList(),
        Stream.concat(asBuilt.skipped(physical).stream(), settings.skipped().stream()).toList());
  }

  public String shape() {
    return inventory.asBuilt().shape().description();
  }

  /** Whether an operator has accepted each thing in it. */
  public boolean accepted(AuditFinding finding) {
    return isAmong(finding, inventory.baseline().remarks().tolerated());
  }

  private boolean accepted(AuditFinding finding, List<PortId> thing) {
    return keys(finding, thing).anyMatch(inventory.baseline().remarks().tolerated()::contains);
  }

  /** Whether each thing in it is among these. */
  public static boolean isAmong(AuditFinding finding, Set<Remarks.Tolerated> things) {
    return finding.subjects().stream()
        .allMatch(thing -> keys(finding, thing).anyMatch(things::contains));
  }

  /**
   * A thing is known by its first port. A host is known by each adapter, since any may be replaced,
   * and a slow link by each end, since either may be moved.
   */
  private static Stream<Remarks.Tolerated> keys(AuditFinding finding, List<PortId> thing) {
    return thing.stream()
        .limit(
            finding.kind() == AuditFinding.Kind.ADAPTERS || finding.kind() == AuditFinding.Kind.RATE
                ? thing.size()
                : 1)
        .map(port -> new Remarks.Tolerated(finding.rule(), port));
  }

  /** With the racks of the nodes, where somebody has to go to a cable. */
  public String text(AuditFinding finding) {
    return finding.text()
        + (finding.kind().ofCabling() || finding.subjects().size() == 1
            ? inventory.names().whereabouts(finding.nodes())
            : "");
  }

  /**
   * One for each thing in it that was not accepted. What a plan differs in is no finding of a
   * check, and gives none.
   */
  @SuppressWarnings("EnumOrdinal") // kinds are declared worst first
  Stream<Finding> asFindings(AuditFinding finding) {
    String text = text(finding);
    return Kind.named(FabricCheck.AUDIT.label(), finding.kind().label()).stream()
        .flatMap(
            kind ->
                finding.subjects().stream()
                    .filter(thing -> !accepted(finding, thing))
                    .map(
                        thing -> {
                          Subject subject = subjectOf(thing);
                          return Finding.of(kind, subject, Status.WARNING, text)
                              .ofPart(finding.aspect())
                              .relatedTo(
                                  thing.stream()
                                      .filter(port -> !subject.ports().contains(port))
                                      .toList())
                              .weighing(-kind.ordinal());
                        }));
  }

  private Subject subjectOf(List<PortId> thing) {
    PortId first = thing.get(0);
    String host = inventory.names().host(first.node());
    if (thing.size() == 2 && thing.stream().noneMatch(PortId::isNode)) {
      return Subject.of(new Link(first, thing.get(1)));
    }
    return host != null && thing.size() > 1 ? new Subject.OfHost(host) : Subject.of(first);
  }

  /**
   * The things in the findings that an operator has accepted, and those that {@code also} picks.
   */
  public Set<Remarks.Tolerated> tolerated(BiPredicate<Remarks.Tolerated, List<PortId>> also) {
    Set<Remarks.Tolerated> tolerated = new HashSet<>();
    for (AuditFinding finding : findings) {
      for (List<PortId> subject : finding.subjects()) {
        if (accepted(finding, subject)
            || keys(finding, subject).allMatch(key -> also.test(key, subject))) {
          keys(finding, subject).forEach(tolerated::add);
        }
      }
    }
    return tolerated;
  }

  /** The inventory, with what new ports already held, and without what has been reset since. */
  public static Inventory withEarlierErrors(
      Inventory inventory,
      CounterTable before,
      CounterTable now,
      Map<PortId, CounterSample> samples) {
    Remarks remarks = inventory.baseline().remarks();
    Set<EarlierErrors> held = new HashSet<>(remarks.earlierErrors());
    held.removeIf(
        each -> requireNonNullElse(now.total(each.port(), each.counter()), 0L) < each.count());
    if (now.all().size() > before.all().size()) {
      samples.keySet().stream()
          .filter(port -> before.takenAtMillis(port) == null)
          .flatMap(port -> EarlierErrors.in(port, requireNonNull(samples.get(port))))
          .forEach(held::add);
    }
    return held.equals(remarks.earlierErrors())
        ? inventory
        : inventory.against(inventory.baseline().with(remarks.withEarlierErrors(held)));
  }
}
