package io.fabricbeans.queries.slurm;

import io.fabricbeans.health.Limits;
import io.fabricbeans.health.Situation;
import io.fabricbeans.health.Status;
import io.fabricbeans.health.checks.HostReadiness;
import io.fabricbeans.health.checks.Verdicts;
import io.fabricbeans.health.findings.Verdict;
import io.fabricbeans.health.findings.Wording;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.baseline.Selection;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * A host's {@code node} check, with silences ignored.
 *
 * @param unhealthy whether that is CRITICAL
 * @param reason its worst finding, with what is wrong first; else a link that has only just come
 *     up; else empty
 * @param ready whether there is evidence that it can run jobs. A host that boots is neither
 *     unhealthy nor ready.
 * @param silenced whether all that makes it unhealthy is planned work. A silence of the whole
 *     fabric says nothing of any one host, so nothing counts as planned while there is one.
 */
public record HostState(
    String host, String status, boolean unhealthy, String reason, boolean ready, boolean silenced) {
  /** The fields of JSON and CSV. Scripts read them by position, so a new one goes last. */
  public static final List<String> COLUMNS =
      List.of("host", "status", "unhealthy", "fabric", "reason", "ready", "silenced");

  /**
   * Every host, worst first and then by name.
   *
   * @throws IllegalStateException while the fabric's data cannot be trusted
   */
  public static List<HostState> of(Verdicts verdicts, boolean unhealthyOnly) {
    return of(verdicts, Selection.ALL, unhealthyOnly);
  }

  /** The same for the hosts that are selected, or cabled to what is. Each is judged whole. */
  public static List<HostState> of(Verdicts verdicts, Selection selection, boolean unhealthyOnly) {
    String doubt = verdicts.situation().doubt();
    if (doubt != null) {
      throw new IllegalStateException("hosts cannot be judged: " + doubt);
    }
    Inventory inventory = verdicts.situation().snapshot().inventory();
    Stream<Guid> nodes =
        !selection.all()
            ? Stream.concat(
                selection.nodes().stream(),
                inventory.cablesOf(selection).flatMap(Link::ends).map(PortId::node))
            : unhealthyOnly
                ? verdicts.ignoringSilences().troubled().stream()
                : inventory.baseline().nodes().keySet().stream();
    Set<String> hosts = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    nodes.flatMap(node -> Stream.ofNullable(inventory.names().host(node))).forEach(hosts::add);
    return Text.sorted(hosts.stream()).stream()
        .map(host -> judge(verdicts, host))
        .filter(state -> state.unhealthy || !unhealthyOnly)
        .sorted(Comparator.comparing((HostState state) -> Status.valueOf(state.status)).reversed())
        .toList();
  }

  /** This state of a host that is also on these fabrics, of which nothing can be read. */
  public HostState alsoOn(List<String> absent) {
    return absent.isEmpty()
        ? this
        : new HostState(
            host,
            status,
            unhealthy,
            reason.isEmpty() ? "not read on " + String.join(", ", absent) : reason,
            false,
            silenced);
  }

  private static HostState judge(Verdicts verdicts, String host) {
    Situation situation = verdicts.situation();
    Selection adapters = Selection.ofNodes(situation.snapshot().names().adaptersOf(host));
    Verdict verdict = verdicts.ignoringSilences().node(host, adapters, Limits.NONE);
    boolean unhealthy = verdict.status() == Status.CRITICAL;
    return new HostState(
        host,
        verdict.status().name(),
        unhealthy,
        verdict
            .findings()
            .findFirst()
            .map(new Wording(situation.snapshot())::reason)
            .orElseGet(() -> HostReadiness.settling(situation, host)),
        HostReadiness.isReady(verdicts, host),
        unhealthy
            && verdicts.node(host, adapters, Limits.NONE).status() != Status.CRITICAL
            && situation.snapshot().interventions().silences().stream()
                .noneMatch(each -> each.holds(situation.now()) && each.selection().all()));
  }
}
