package io.fabricbeans.health.findings;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.PortId;
import io.fabricbeans.snapshot.Snapshot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Finds what belongs to one congestion tree: its root, and the discards of the ports behind it. */
final class TreeMembers {
  private TreeMembers() {}

  /**
   * The members of each tree. The key is the root's host, so that the adapters of one slow host
   * form one group, or else the root's cable.
   */
  static Map<String, List<Finding>> of(Snapshot snapshot, List<Finding> findings) {
    Map<String, List<Finding>> sets = new LinkedHashMap<>();
    Map<PortId, String> keys = new HashMap<>();
    for (Finding root : findings.stream().filter(each -> each.kind().isCongestionTree()).toList()) {
      String key =
          root.ports()
              .flatMap(port -> Stream.ofNullable(snapshot.names().host(port.node())))
              .<Subject>map(Subject.OfHost::new)
              .findFirst()
              .orElse(root.subject())
              .key();
      sets.computeIfAbsent(key, unused -> new ArrayList<>()).add(root);
      snapshot.congestion().trees().stream()
          .filter(tree -> root.subject().ports().contains(tree.root()))
          .flatMap(tree -> Stream.concat(Stream.of(tree.root()), tree.waiting().stream()))
          .forEach(port -> keys.putIfAbsent(port, key));
    }
    for (Finding each : keys.isEmpty() ? List.<Finding>of() : findings) {
      if (each.kind() == Kind.CONGESTION) {
        each.ports()
            .flatMap(port -> Stream.ofNullable(keys.get(port)))
            .findFirst()
            .ifPresent(key -> requireNonNull(sets.get(key)).add(each));
      }
    }
    sets.values().removeIf(set -> set.stream().map(Finding::subject).distinct().count() < 2);
    return sets;
  }
}
