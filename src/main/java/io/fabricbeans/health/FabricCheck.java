package io.fabricbeans.health;

import io.fabricbeans.model.Text;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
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
      "audit", "What was built wrong: rails, uplinks, adapters, wiring, rates, firmware or names?");

  /** The checks that every fabric has. */
  public static final List<FabricCheck> ALL =
      List.of(LINKS, ERRORS, CONGESTION, TOPOLOGY, SM, TRAPS);

  /**
   * The checks that are sent passively only on request. Where a fabric lacks the data of one, it is
   * UNKNOWN, which is no fault.
   */
  public static final List<FabricCheck> OPTIONAL = List.of(SIGNAL, HARDWARE, AUDIT);

  private static final Set<String> AGAINST_BASELINE =
      Set.of(
          Outages.SWITCH,
          Outages.HOST,
          TopologyExamination.MOVED,
          LinksExamination.DOWN,
          LinksExamination.DEGRADED);

  private final String label;
  private final String question;

  FabricCheck(String label, String question) {
    this.label = label;
    this.question = question;
  }

  public static Optional<FabricCheck> named(String label) {
    return Stream.of(values()).filter(check -> check.label.equals(label)).findFirst();
  }

  /** {@link #ALL}, and those of {@link #OPTIONAL} whose data this fabric offers. */
  public static List<FabricCheck> offeredIn(Situation situation) {
    return Stream.of(values()).filter(check -> check.examination().offered(situation)).toList();
  }

  public String label() {
    return label;
  }

  public String question() {
    return question;
  }

  /** Judges the fabric, with the caller's ranges in place of the configured ones. */
  public Verdict judge(Situation situation, Limits given) {
    String doubt = doubt(situation);
    return doubt != null
        ? Verdict.unknown(label, doubt)
        : sumUp(situation, findings(situation, given), given);
  }

  /** Every finding, silenced or not, with what is known of its cable. */
  List<Finding> findings(Situation situation, Limits given) {
    List<Finding> findings = examination().findings(situation, given);
    return this == AUDIT ? findings : CableFacts.added(situation, findings);
  }

  /** The verdict on all of this check's findings, silenced or not. */
  Verdict sumUp(Situation situation, List<Finding> findings, Limits given) {
    Examination examination = examination();
    Map<Boolean, List<Finding>> bySilence =
        findings.stream().collect(Collectors.partitioningBy(situation::silenced));
    List<Finding> open = bySilence.getOrDefault(false, List.of());
    List<Finding> grouped = examination.grouped(situation, open);
    List<Finding> silenced =
        examination.grouped(situation, bySilence.getOrDefault(true, List.of()));
    Summary summary = examination.summary(situation, open, given, !silenced.isEmpty());
    int unanswered = situation.inventory().topology().unresponsive().size();
    String text =
        summary.text()
            + (unanswered == 0
                ? ""
                : " (partial: no answer behind " + Text.count(unanswered, "port") + ")");
    return new Verdict(
        label,
        examination.status(grouped, given),
        new Summary(text, summary.metrics(), summary.notes()),
        examination.shown(situation, grouped),
        examination.shown(situation, silenced).size());
  }

  /** The findings that accepting the baseline would end, silenced or not. */
  public static Verdict baselineDifferences(Situation situation) {
    String doubt = situation.doubt();
    if (doubt != null) {
      throw new IllegalStateException("the fabric cannot be compared with its baseline: " + doubt);
    }
    List<Finding> findings =
        Stream.of(TOPOLOGY, LINKS)
            .flatMap(check -> check.findings(situation, Limits.NONE).stream())
            .filter(finding -> AGAINST_BASELINE.contains(finding.kind()))
            .toList();
    return new Verdict(
        "baseline",
        Verdict.worst(findings),
        Summary.of(Text.count(findings.size(), "difference")),
        findings,
        0);
  }

  /** Why this check cannot judge, or null if it can. */
  @Nullable String doubt(Situation situation) {
    String doubt = situation.doubt();
    return doubt != null ? doubt : examination().doubt(situation);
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
    };
  }
}
