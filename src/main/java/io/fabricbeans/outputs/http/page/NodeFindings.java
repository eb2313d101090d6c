package io.fabricbeans.outputs.http.page;

import io.fabricbeans.health.checks.FabricCheck;
import io.fabricbeans.health.checks.Verdicts;
import io.fabricbeans.health.findings.Finding;
import io.fabricbeans.health.findings.Group;
import io.fabricbeans.health.findings.Subject;
import io.fabricbeans.health.findings.Verdict;
import io.fabricbeans.model.Guid;
import io.fabricbeans.snapshot.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The findings on a node's page. The {@code node} check leaves out what does the node no harm, such
 * as most of the audit, but a reader who follows a finding's link must find that finding there.
 */
final class NodeFindings {
  private NodeFindings() {}

  /** The verdict of the {@code node} check, with every other finding that names the node. */
  static Verdict of(Verdicts verdicts, Verdict ofMonitor, Verdict ofNode, Guid node) {
    Snapshot snapshot = verdicts.situation().snapshot();
    Set<String> told =
        Stream.concat(ofNode.groups().stream(), ofNode.silenced().stream())
            .flatMap(group -> group.members().stream())
            .map(Finding::id)
            .collect(Collectors.toSet());
    List<Group> groups = new ArrayList<>(ofNode.groups());
    List<Group> silenced = new ArrayList<>(ofNode.silenced());
    Stream<Verdict> ofFabric =
        FabricCheck.offeredIn(verdicts.situation()).stream().map(verdicts::of);
    for (Verdict other : Stream.concat(ofFabric, Stream.of(ofMonitor)).toList()) {
      groups.addAll(naming(node, other.groups(), told, snapshot));
      silenced.addAll(naming(node, other.silenced(), told, snapshot));
    }
    return new Verdict(
        ofNode.check(),
        ofNode.status().worse(Verdict.worst(groups)),
        ofNode.summary(),
        ofNode.coverage(),
        groups,
        silenced);
  }

  private static List<Group> naming(
      Guid node, List<Group> all, Set<String> told, Snapshot snapshot) {
    String host = snapshot.names().host(node);
    Predicate<Finding> isAboutIt =
        finding ->
            finding.nodes().anyMatch(node::equals)
                || (host != null && finding.subject().equals(new Subject.OfHost(host)));
    List<Group> naming = new ArrayList<>();
    for (int rank = 0; rank < all.size(); rank++) {
      Group group = all.get(rank);
      if (group.members().stream().map(Finding::id).noneMatch(told::contains)
          && (group.members().stream().anyMatch(isAboutIt)
              || (rank < CheckView.MOST_FINDINGS && linksTo(node, group, snapshot)))) {
        naming.add(group);
      }
    }
    return naming;
  }

  private static boolean linksTo(Guid node, Group group, Snapshot snapshot) {
    return Mentions.portsIn(CheckView.item(group, snapshot).line())
        .anyMatch(port -> port.node().equals(node));
  }
}
