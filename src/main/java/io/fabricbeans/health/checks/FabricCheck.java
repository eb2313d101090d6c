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
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The checks that judge a whole fabric. */
public enum FabricCheck {
  LINKS,
  ERRORS,
  CONGESTION,
  TOPOLOGY,
  SM,
  TRAPS,
  SIGNAL,
  HARDWARE,
  AUDIT,
  ROUTES,
  PARTITIONS;

  private final String label = name().toLowerCase(Locale.ROOT);

  public static Optional<FabricCheck> named(String label) {
    return Stream.of(values()).filter(check -> check.label.equals(label)).findFirst();
  }

  /**
   * The checks for which this fabric has data. A check whose data a file lacks is among them, since
   * the fabric itself may have that data.
   */
  public static List<FabricCheck> offeredIn(Situation situation) {
    return Stream.of(values())
        .filter(check -> check.lack(situation) != null || check.examination().offered(situation))
        .toList();
  }

  public String label() {
    return label;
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

  /** A sentence saying that the file lacks what this check needs, or null. */
  private @Nullable String lack(Situation situation) {
    FileOrigin.Part needed =
        switch (this) {
          case LINKS, AUDIT, ROUTES, PARTITIONS -> null;
          case ERRORS, CONGESTION -> FileOrigin.Part.COUNTERS;
          case TOPOLOGY ->
              TopologyExamination.hasDuplicates(situation) ? null : FileOrigin.Part.BASELINE;
          case SM -> FileOrigin.Part.MANAGERS;
          case TRAPS -> FileOrigin.Part.TRAPS;
          case SIGNAL -> FileOrigin.Part.SIGNAL;
          case HARDWARE -> FileOrigin.Part.SENSORS;
        };
    return needed != null && situation.snapshot().sweeps().lacks(needed) ? needed.absence() : null;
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
