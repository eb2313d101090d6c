package io.fabricbeans.health.checks;

import io.fabricbeans.health.Limits;
import io.fabricbeans.health.Situation;
import io.fabricbeans.health.Status;
import io.fabricbeans.health.findings.Coverage;
import io.fabricbeans.health.findings.Finding;
import io.fabricbeans.health.findings.Kind;
import io.fabricbeans.health.findings.Metric;
import io.fabricbeans.health.findings.Subject;
import io.fabricbeans.health.findings.Summary;
import io.fabricbeans.health.partitions.PartitionFault;
import io.fabricbeans.health.partitions.PartitionReview;
import io.fabricbeans.model.PKeyTable;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.RoutingTables;
import io.fabricbeans.model.Text;
import io.fabricbeans.snapshot.FileOrigin;
import io.fabricbeans.snapshot.RoutingState;
import io.fabricbeans.snapshot.baseline.Names;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The {@code partitions} check: what keeps a host from talking, though its cables are sound. */
final class PartitionsExamination implements Examination {
  static PartitionReview review(Situation situation) {
    return situation.inventory().partitions(situation.snapshot().routing().keys());
  }

  @Override
  public boolean offered(Situation situation) {
    return !situation.snapshot().routing().keys().isEmpty();
  }

  @Override
  public @Nullable String doubt(Situation situation) {
    RoutingState routing = situation.snapshot().routing();
    RoutingTables tables = routing.tables();
    if (tables != null && offered(situation)) {
      return RoutesExamination.staleness(situation, tables);
    }
    // Only the files of other tools lack a baseline. A snapshot keeps the reason that its daemon
    // had.
    if (situation.snapshot().sweeps().lacks(FileOrigin.Part.BASELINE)) {
      return "the file holds no P_Key tables";
    }
    if (tables == null) {
      return routing.notOffered();
    }
    return tables.origin() == RoutingTables.Origin.MANAGER
        ? "reading P_Key tables needs SMPs, and this fabric is read through its subnet"
            + " administrator"
        : "no adapter has returned its P_Key table";
  }

  @Override
  public boolean awaits(Situation situation, Finding earlier) {
    PartitionReview review = review(situation);
    PortId port = earlier.subject().ports().get(0);
    return situation.inventory().hasPeer(port)
        && (!review.read().containsKey(port)
            || (earlier.kind() == Kind.ISOLATED && !review.knowsEveryPort()));
  }

  @Override
  public List<Finding> findings(Situation situation, Limits given) {
    return review(situation).faults().stream().map(fault -> finding(fault, situation)).toList();
  }

  private static Finding finding(PartitionFault fault, Situation situation) {
    Kind kind =
        switch (fault.type()) {
          case ISOLATED -> Kind.ISOLATED;
          case BLOCKED -> Kind.KEY_BLOCKED;
          case LOST -> Kind.KEY_LOST;
          case LIMITED -> Kind.KEY_LIMITED;
        };
    Status status = kind == Kind.ISOLATED ? Status.CRITICAL : Status.WARNING;
    PortId switchPort =
        kind == Kind.KEY_BLOCKED ? situation.inventory().farEnd(fault.port()) : null;
    return Finding.of(kind, Subject.of(fault.port()), status, fault.text())
        .relatedTo(Stream.ofNullable(switchPort).toList())
        .ofPart(fault.partition() == null ? "" : PKeyTable.show(fault.partition()));
  }

  @Override
  public Coverage coverage(Situation situation) {
    PartitionReview review = review(situation);
    return new Coverage(
        review.read().size(), review.read().size() + review.unread().size(), "adapter port");
  }

  @Override
  public @Nullable String ownGap(Situation situation) {
    if (situation.snapshot().routing().tables() == null) {
      return "the P_Key tables have not been read yet";
    }
    return review(situation).knowsEveryPort()
        ? null
        : "isolated hosts cannot be found until every port has been read";
  }

  @Override
  public Summary summary(
      Situation situation, List<Finding> findings, Limits given, boolean allClear) {
    PartitionReview review = review(situation);
    StringJoiner text = new StringJoiner(", ").setEmptyValue(allClear ? "no faults" : "");
    List<Metric> metrics =
        new ArrayList<>(List.of(Metric.size("partitions", review.partitions().size())));
    for (Kind kind : Kind.ofCheck(Kind.ISOLATED.check())) {
      long ports =
          findings.stream()
              .filter(each -> each.kind() == kind)
              .map(Finding::subject)
              .distinct()
              .count();
      metrics.add(Metric.count(kind.label(), ports));
      if (ports > 0) {
        text.add(
            Text.count(ports, "port")
                + (kind == Kind.KEY_LOST ? " lost a partition" : " " + kind.label()));
      }
    }
    return new Summary(text.toString(), metrics, notes(situation, review));
  }

  private static List<String> notes(Situation situation, PartitionReview review) {
    List<String> notes = new ArrayList<>();
    if (!review.partitions().isEmpty()) {
      notes.add("Partitions: " + Text.some(review.partitions(), PKeyTable::show));
    }
    if (!review.newcomers().isEmpty()) {
      notes.add(
          "New partitions, whose loss is not a finding until they are accepted into the baseline: "
              + Text.some(review.newcomers(), PKeyTable::show));
    }
    Set<PortId> idle = new HashSet<>(review.alone());
    review.faults().forEach(fault -> idle.remove(fault.port()));
    if (!idle.isEmpty()) {
      Names names = situation.names();
      notes.add(
          "Not ready for jobs, because they can reach no other host (this was accepted, or their"
              + " tenant has left): "
              + Text.some(Text.sorted(idle.stream(), names::show), names::show));
    }
    return notes;
  }
}
