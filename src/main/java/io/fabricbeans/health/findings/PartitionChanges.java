package io.fabricbeans.health.findings;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BinaryOperator;

/**
 * Joins the findings about partitions that have one cause. Findings of one kind about one partition
 * are always joined. So are findings that began together, since one edit of the subnet manager's
 * file can change many partitions.
 */
final class PartitionChanges {

  private PartitionChanges() {}

  static Map<?, List<Finding>> of(List<Finding> findings) {
    Map<String, List<Finding>> alike = new TreeMap<>();
    for (Finding each : findings) {
      if (each.kind().check().equals(Kind.ISOLATED.check())) {
        alike
            .computeIfAbsent(each.kind().label() + each.part(), unused -> new ArrayList<>())
            .add(each);
      }
    }
    Map<String, Instant> starts = new HashMap<>();
    alike.forEach(
        (key, set) ->
            set.forEach(
                each ->
                    starts.merge(
                        key,
                        requireNonNull(each.since()),
                        BinaryOperator.minBy(Instant::compareTo))));
    Map<String, List<Finding>> changes = new LinkedHashMap<>();
    List<Finding> change = new ArrayList<>();
    Instant last = Instant.MIN;
    for (String key : alike.keySet().stream().sorted(Comparator.comparing(starts::get)).toList()) {
      Instant start = requireNonNull(starts.get(key));
      if (last.plus(GroupingRules.TOGETHER).isBefore(start)) {
        change = new ArrayList<>();
        changes.put(key, change);
      }
      change.addAll(alike.get(key));
      last = start;
    }
    changes.values().removeIf(set -> set.size() < 2);
    return changes;
  }
}
