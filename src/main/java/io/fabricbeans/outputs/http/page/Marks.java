package io.fabricbeans.outputs.http.page;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.health.Situation;
import io.fabricbeans.health.Status;
import io.fabricbeans.health.checks.FabricCheck;
import io.fabricbeans.health.checks.Verdicts;
import io.fabricbeans.health.findings.Finding;
import io.fabricbeans.health.findings.Kind;
import io.fabricbeans.health.findings.Wording;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import io.fabricbeans.snapshot.baseline.Inventory;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The faults at each port, and under port 0 those of each node. */
final class Marks {
  private static final int MOST_LINES = 3;

  /**
   * What is wrong at one place.
   *
   * @param word the worst finding in a word or two, such as "flapping"
   * @param lines the worst findings in full
   */
  record Mark(Status status, String word, List<String> lines) {}

  private final Map<PortId, List<Finding>> byPort = new HashMap<>();
  private final Inventory inventory;
  private final Wording wording;

  /** Of every check but the audit, since how a fabric was built is no fault. */
  Marks(Verdicts verdicts) {
    this(
        verdicts.situation(),
        FabricCheck.offeredIn(verdicts.situation()).stream()
            .filter(check -> check != FabricCheck.AUDIT)
            .flatMap(check -> verdicts.of(check).findings()));
  }

  Marks(Situation situation, Stream<Finding> findings) {
    inventory = situation.inventory();
    wording = new Wording(situation.snapshot());
    findings.forEach(
        finding ->
            finding
                .ports()
                .forEach(
                    port ->
                        byPort.computeIfAbsent(port, unused -> new ArrayList<>()).add(finding)));
  }

  /** Null if none of the ports has a finding. */
  @Nullable Mark worstOf(Stream<PortId> ports) {
    List<Finding> found =
        ports
            .flatMap(port -> byPort.getOrDefault(port, List.of()).stream())
            .sorted(Comparator.comparing(Finding::status).reversed())
            .toList();
    return found.isEmpty()
        ? null
        : new Mark(
            found.get(0).status(),
            word(found.get(0)),
            found.stream()
                .map(wording::line)
                .distinct()
                .limit(MOST_LINES)
                .map(Text::oneLine)
                .toList());
  }

  /** Most kinds, such as "full" or "stale", mean nothing without their check's name. */
  private String word(Finding finding) {
    Kind kind = finding.kind();
    if (kind == Kind.CHIP_MISSING) {
      Collection<Integer> lost = inventory.planes().lostChips().get(requireNonNull(finding.node()));
      return lost == null ? kind.label() : planes(lost) + " down";
    }
    if (kind == Kind.DEGRADED) {
      return poorPlanes(finding).orElse(kind.label());
    }
    boolean telling =
        kind.isCongestionTree()
            || Stream.of(FabricCheck.LINKS, FabricCheck.ROUTES)
                .anyMatch(check -> check.label().equals(kind.check()));
    return telling ? kind.label() : kind.check();
  }

  /** Such as "plane 2 down" or "plane 1 down, planes 3+4 slow". */
  private Optional<String> poorPlanes(Finding finding) {
    Map<String, SortedSet<Integer>> byTrouble = new TreeMap<>();
    finding
        .ports()
        .flatMap(id -> Stream.ofNullable(inventory.topology().port(id)))
        .flatMap(port -> port.link().poorPlanes().stream())
        .forEach(
            plane ->
                byTrouble
                    .computeIfAbsent(plane.isDead() ? "down" : "slow", unused -> new TreeSet<>())
                    .add(plane.number()));
    return byTrouble.entrySet().stream()
        .map(each -> planes(each.getValue()) + " " + each.getKey())
        .reduce((first, second) -> first + ", " + second);
  }

  private static String planes(Collection<Integer> numbers) {
    return (numbers.size() == 1 ? "plane " : "planes ")
        + numbers.stream().map(String::valueOf).collect(Collectors.joining("+"));
  }
}
