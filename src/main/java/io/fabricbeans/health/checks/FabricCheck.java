package io.fabricbeans.health.checks;

import io.fabricbeans.health.Limits;
import io.fabricbeans.health.Situation;
import io.fabricbeans.health.findings.Finding;
import io.fabricbeans.health.findings.Group;
import io.fabricbeans.health.findings.Grouping;
import io.fabricbeans.health.findings.Kind;
import io.fabricbeans.snapshot.FileOrigin;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The checks that judge a whole fabric. */
public enum FabricCheck {
  LINKS("links", "Which cables are down, degraded, stuck short of Active, or flapping?"),
  ERRORS("errors", "Which cables are taking errors now, and which error counters are stuck?"),
  CONGESTION("congestion", "Which ports wait or discard most?"),
  TOPOLOGY("topology", "What differs from the baseline?"),
  SM("sm", "Is there exactly one master subnet manager, and does it work?"),
  TRAPS("traps", "Is there a trap storm, a port over the trap threshold, or a security trap?"),
  SIGNAL("signal", "Which cables have a high bit error rate, or a module outside its limits?"),
  HARDWARE("hardware", "Which switches have a bad power supply or fan, run hot, or restarted?"),
  AUDIT(
      "audit",
      "What was built wrong: rails, uplinks, adapters, wiring, rates, firmware, names or"
          + " settings?"),
  ROUTES(
      "routes",
      "Do the forwarding tables let every host reach every other, evenly and without deadlock?"),
  PARTITIONS("partitions", "Which hosts have lost a partition, or share none with any other host?");

  private final String label;
  private final String question;

  FabricCheck(String label, String question) {
    this.label = label;
    this.question = question;
  }

  public static Optional<FabricCheck> named(String label) {
    return Stream.of(values()).filter(check -> check.label.equals(label)).findFirst();
  }

  /** Those whose data this fabric offers, or might offer for all that its file tells. */
  public static List<FabricCheck> offeredIn(Situation situation) {
    return Stream.of(values())
        .filter(check -> check.lack(situation) != null || check.examination().offered(situation))
        .toList();
  }

  public String label() {
    return label;
  }

  public String question() {
    return question;
  }

  /** The checks whose passive results a site gets without asking. */
  public static List<FabricCheck> sentByDefault() {
    return List.copyOf(EnumSet.range(LINKS, TRAPS));
  }

  /** All others, and so every new one: Icinga refuses a result for a service that it lacks. */
  public static List<FabricCheck> sentOnRequest() {
    return List.copyOf(EnumSet.complementOf(EnumSet.range(LINKS, TRAPS)));
  }

  /** The differences that accepting the baseline would end, silenced or not, worst first. */
  public static List<Group> baselineDifferences(Situation situation) {
    String doubt =
        situation.snapshot().sweeps().lacks(FileOrigin.Part.BASELINE)
            ? FileOrigin.Part.BASELINE.absence()
            : TOPOLOGY.doubt(situation);
    if (doubt != null) {
      throw new IllegalStateException("the fabric cannot be compared with its baseline: " + doubt);
    }
    Grouping grouping = new Grouping(situation);
    Map<String, Finding> byId = new LinkedHashMap<>();
    Stream.of(
            TopologyExamination.differences(situation).stream(),
            LINKS.examination().findings(situation, Limits.NONE).stream()
                .filter(finding -> finding.kind() == Kind.DOWN || finding.kind() == Kind.DEGRADED),
            cablesDown(situation))
        .flatMap(findings -> findings)
        .forEach(finding -> byId.putIfAbsent(finding.id(), finding));
    return grouping.groups(List.copyOf(byId.values()));
  }

  /**
   * Every cable that is down, also one that {@code links} calls flapping or gives time to come up.
   */
  public static Stream<Finding> cablesDown(Situation situation) {
    return situation.inventory().differences().down().stream()
        .map(
            link ->
                LinksExamination.finding(
                    situation, link, Kind.DOWN, "down", situation.snapshot().since(link)));
  }

  /** Why this check cannot judge, or null if it can. */
  @Nullable String doubt(Situation situation) {
    String doubt = situation.doubt();
    if (doubt == null) {
      doubt = lack(situation);
    }
    return doubt != null ? doubt : examination().doubt(situation);
  }

  /** What this check needs of a file that does not hold it, or null. */
  private @Nullable String lack(Situation situation) {
    List<FileOrigin.Part> needs =
        switch (this) {
          case LINKS, AUDIT, ROUTES, PARTITIONS -> List.of();
          case ERRORS, CONGESTION -> List.of(FileOrigin.Part.COUNTERS);
          case TOPOLOGY ->
              TopologyExamination.hasDuplicates(situation)
                  ? List.of()
                  : List.of(FileOrigin.Part.BASELINE);
          case SM -> List.of(FileOrigin.Part.MANAGERS);
          case TRAPS -> List.of(FileOrigin.Part.TRAPS);
          case SIGNAL -> List.of(FileOrigin.Part.SIGNAL);
          case HARDWARE -> List.of(FileOrigin.Part.SENSORS);
        };
    return needs.stream()
        .filter(situation.snapshot().sweeps()::lacks)
        .map(FileOrigin.Part::absence)
        .findFirst()
        .orElse(null);
  }

  Examination examination() {
    return switch (this) {
      case LINKS -> new LinksExamination();
      case ERRORS -> CountersExamination.ERRORS;
      case CONGESTION -> CountersExamination.CONGESTION;
      case TOPOLOGY -> new TopologyExamination();
      case SM -> new ManagersExamination();
      case TRAPS -> new TrapsExamination();
      case SIGNAL -> new SignalExamination();
      case HARDWARE -> new HardwareExamination();
      case AUDIT -> new AuditExamination();
      case ROUTES -> new RoutesExamination();
      case PARTITIONS -> new PartitionsExamination();
    };
  }
}
