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
import java.util.ArrayList;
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
    boolean allIdentified = UnknownKeys.unidentified(inventory).isEmpty();
    List<String> skipped = new ArrayList<>(asBuilt.skipped(physical));
    skipped.addAll(settings.skipped());
    if (!allIdentified) {
      skipped.add("adapters: a node whose M_Key is not known may be the adapter that a host lacks");
    }
    return new AuditResult(
        inventory,
        Stream.of(PlaneFindings.wiring(inventory), asBuilt.findings(physical), settings.findings())
            .flatMap(List::stream)
            .filter(finding -> !PlaneFindings.tellsOfPoorPlanes(finding, inventory))
            .filter(finding -> allIdentified || finding.kind() != AuditFinding.Kind.ADAPTERS)
            .toList(),
        skipped);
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
   * The keys under which a subject is accepted, which is usually just its first port. A host has a
   * key for each adapter, since any may be replaced, and a slow link has one for each end, since
   * either may be moved.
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
   * One finding of the check for each subject that has not been accepted. A difference from a
   * cabling plan belongs to no check, and gives none.
   */
  @SuppressWarnings("EnumOrdinal") // kinds are declared worst first
  Stream<Finding> asFindings(AuditFinding finding) {
    String text = text(finding);
    List<PortId> mentioned = finding.others().stream().map(PortId::ofNode).toList();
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
                              .mentioning(mentioned)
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

  /**
   * The inventory, after noting the large error counts of the ports that were read for the first
   * time, and forgetting the counts that have been reset.
   */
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
