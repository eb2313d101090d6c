package io.fabricbeans.queries.diff;

import static java.util.Objects.requireNonNullElse;

import io.fabricbeans.model.Guid;
import io.fabricbeans.snapshot.Outline;
import io.fabricbeans.snapshot.Outline.Device;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The nodes that came, went or changed. A host that came or went whole is one change. */
final class NodeChanges {
  private NodeChanges() {}

  /** {@code retired} tells whether a node is known to be gone on purpose. */
  static List<Change> between(
      Outline old, Outline now, Successors successors, Predicate<Guid> retired) {
    List<Change> changes = new ArrayList<>();
    List<Guid> gone = new ArrayList<>();
    old.devices()
        .forEach(
            (guid, before) -> {
              Device after = now.devices().get(guid);
              Guid successor = successors.of(guid);
              if (after != null) {
                changes.addAll(ofSameNode(before, after));
              } else if (successor != null) {
                changes.add(
                    Change.of(
                        noun(before),
                        "replaced",
                        now.device(successor).shown(),
                        guid.toString(),
                        successor.toString()));
              } else {
                gone.add(guid);
              }
            });
    List<Guid> added =
        now.devices().keySet().stream()
            .filter(guid -> !old.devices().containsKey(guid) && !successors.isSuccessor(guid))
            .toList();
    changes.addAll(onlyIn(now, added, nodes -> "added"));
    changes.addAll(
        onlyIn(old, gone, nodes -> nodes.stream().allMatch(retired) ? "retired" : "gone"));
    return changes;
  }

  private static List<Change> ofSameNode(Device before, Device after) {
    List<Change> changes = new ArrayList<>();
    if (!before.name().equals(after.name())) {
      changes.add(Change.of(noun(after), "renamed", after.shown(), before.name(), after.name()));
    }
    if (before.firmware() != null
        && after.firmware() != null
        && !before.firmware().equals(after.firmware())) {
      changes.add(
          Change.of(noun(after), "firmware", after.shown(), before.firmware(), after.firmware()));
    }
    return changes;
  }

  private static List<Change> onlyIn(
      Outline outline, List<Guid> nodes, Function<List<Guid>, String> change) {
    Map<String, Long> adapters =
        outline.devices().values().stream()
            .flatMap(device -> Stream.ofNullable(device.host()))
            .collect(Collectors.groupingBy(host -> host, Collectors.counting()));
    List<Change> changes = new ArrayList<>();
    nodes.stream()
        .collect(Collectors.groupingBy(guid -> requireNonNullElse(outline.device(guid).host(), "")))
        .forEach(
            (host, own) -> {
              if (adapters.getOrDefault(host, 0L) == own.size()) {
                changes.add(Change.of("host", change.apply(own), host, null, null));
              } else {
                own.forEach(
                    guid ->
                        changes.add(
                            Change.of(
                                noun(outline.device(guid)),
                                change.apply(List.of(guid)),
                                outline.device(guid).shown(),
                                null,
                                null)));
              }
            });
    return changes;
  }

  private static String noun(Device device) {
    return switch (device.kind()) {
      case SWITCH -> "switch";
      case HCA -> "adapter";
      case ROUTER -> "router";
    };
  }
}
