package io.fabricbeans.scheduler;

import io.fabricbeans.health.Finding;
import io.fabricbeans.health.Limits;
import io.fabricbeans.health.Names;
import io.fabricbeans.health.Selection;
import io.fabricbeans.health.Status;
import io.fabricbeans.health.Verdict;
import io.fabricbeans.health.Verdicts;
import io.fabricbeans.model.Text;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * A host's {@code node} check, with silences ignored.
 *
 * @param unhealthy whether that is CRITICAL
 * @param reason its worst finding; empty if it has none
 */
public record HostState(String host, String status, boolean unhealthy, String reason) {
  /**
   * Worst first, and then by name.
   *
   * @throws IllegalStateException while the fabric's data cannot be trusted
   */
  public static List<HostState> of(Verdicts silenced, boolean unhealthyOnly) {
    Verdicts verdicts = silenced.ignoringSilences();
    String doubt = verdicts.situation().doubt();
    if (doubt != null) {
      throw new IllegalStateException("hosts cannot be judged: " + doubt);
    }
    Names names = verdicts.situation().snapshot().names();
    Set<String> hosts = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    (unhealthyOnly
            ? verdicts.troubled().stream().flatMap(node -> Stream.ofNullable(names.host(node)))
            : names.hosts().keySet().stream())
        .forEach(hosts::add);
    return Text.sorted(hosts.stream(), host -> host).stream()
        .map(
            host ->
                of(
                    host,
                    verdicts.node(host, Selection.ofNodes(names.adaptersOf(host)), Limits.NONE)))
        .filter(state -> state.unhealthy || !unhealthyOnly)
        .sorted(Comparator.comparing((HostState state) -> Status.valueOf(state.status)).reversed())
        .toList();
  }

  private static HostState of(String host, Verdict verdict) {
    return new HostState(
        host,
        verdict.status().name(),
        verdict.status() == Status.CRITICAL,
        verdict.findings().stream().findFirst().map(Finding::text).orElse(""));
  }
}
