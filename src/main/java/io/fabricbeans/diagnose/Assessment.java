package io.fabricbeans.diagnose;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.formats.SheetRow;
import io.fabricbeans.health.Limits;
import io.fabricbeans.health.Situation;
import io.fabricbeans.health.Status;
import io.fabricbeans.health.audit.AuditFinding;
import io.fabricbeans.health.checks.AuditResult;
import io.fabricbeans.health.checks.FabricCheck;
import io.fabricbeans.health.checks.MonitorCheck;
import io.fabricbeans.health.checks.Verdicts;
import io.fabricbeans.health.findings.Advice;
import io.fabricbeans.health.findings.Coverage;
import io.fabricbeans.health.findings.Finding;
import io.fabricbeans.health.findings.Group;
import io.fabricbeans.health.findings.SavedTest;
import io.fabricbeans.health.findings.Verdict;
import io.fabricbeans.health.findings.Wording;
import io.fabricbeans.health.plans.CablingPlan;
import io.fabricbeans.health.plans.PlanAudit;
import io.fabricbeans.model.Durations;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import io.fabricbeans.queries.StatusLine;
import io.fabricbeans.queries.StatusQuery;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.baseline.Names;
import io.fabricbeans.state.saved.SavedFabric;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Judges a diagnosis: the daemon's checks, and the two tests that only a diagnosis has. */
public final class Assessment {
  private static final String SOAK = "soak";
  private static final String PLAN = "plan";

  private final Diagnosis diagnosis;
  private final Verdicts verdicts;
  private final Situation situation;
  private final Wording wording;
  private final List<Outcome> ownTests;

  /** {@code plan} has no rows if there is none. */
  public Assessment(Diagnosis diagnosis, List<SheetRow> plan) {
    this.diagnosis = diagnosis;
    this.verdicts = diagnosis.fabric().verdicts();
    this.situation = verdicts.situation();
    this.wording = new Wording(situation.snapshot());
    // Works out all the checks in parallel, since the user waits for them. Verdicts keeps the
    // results.
    FabricCheck.offeredIn(situation).parallelStream().forEach(verdicts::of);
    this.ownTests = plan.isEmpty() ? List.of(soak()) : List.of(soak(), plan(plan));
  }

  /** A plan is of one fabric, and is held against the one that matches most of its rows. */
  public static List<Assessment> of(List<Diagnosis> all, List<SheetRow> plan) {
    Diagnosis planned =
        Collections.min(
            all,
            Comparator.comparingInt(
                each ->
                    CablingPlan.of(plan, each.fabric().snapshot().inventory()).unmatched().size()));
    return all.stream()
        .map(each -> new Assessment(each, each.equals(planned) ? plan : List.of()))
        .toList();
  }

  /**
   * The {@code monitor} check of these fabrics, with the problems of the ports that could not be
   * used.
   */
  public static Verdict monitor(List<Assessment> all, List<String> problems) {
    Map<String, Situation> situations = new LinkedHashMap<>();
    all.forEach(each -> situations.put(each.diagnosis.fabric().name(), each.situation));
    return MonitorCheck.judge(situations, problems, List.of(), false, Coverage.NONE, Limits.NONE);
  }

  public Diagnosis diagnosis() {
    return diagnosis;
  }

  /** The fabric, with the results of the soak and the plan. */
  public SavedFabric saved() {
    return diagnosis.fabric().with(ownTests.stream().map(Assessment::saved).toList());
  }

  /** What {@code status} lists of it. */
  public List<StatusLine> status(boolean members) {
    return StatusQuery.of(
        verdicts, diagnosis.fabric().simulated(), saved().tests(), "all", members);
  }

  private static SavedTest saved(Outcome test) {
    return new SavedTest(
        test.name(),
        requireNonNull(test.status()),
        test.summary(),
        test.coverage(),
        test.problems().stream()
            .map(
                each ->
                    new SavedTest.Remark(each.status(), each.kind(), each.text(), each.advice()))
            .toList());
  }

  /** Every test, those that could not be run included. */
  public List<Outcome> outcomes() {
    List<Outcome> all = new ArrayList<>();
    Verdict reading = monitor(List.of(this), List.of());
    all.add(
        outcome(
            reading,
            TestLimits.MONITOR,
            reading.groups().isEmpty()
                ? "the fabric answered"
                : "the fabric was not read in full"));
    List<FabricCheck> offered = FabricCheck.offeredIn(situation);
    for (FabricCheck check : FabricCheck.values()) {
      Verdict verdict = verdicts.of(check);
      String limit = TestLimits.of(check, situation);
      all.add(
          offered.contains(check)
              ? outcome(verdict, limit, verdict.headline())
              : new Outcome(
                  check.label(), limit, null, Coverage.NONE, verdict.headline(), List.of()));
    }
    all.addAll(ownTests);
    return all;
  }

  /** What was not read or judged, one line each. */
  public List<String> unread() {
    return Unread.of(diagnosis.fabric(), verdicts);
  }

  private Outcome outcome(Verdict verdict, String limit, String summary) {
    return new Outcome(
        verdict.check(),
        limit,
        verdict.status(),
        verdict.coverage(),
        summary,
        verdict.groups().stream().map(this::problem).toList());
  }

  private Outcome.Problem problem(Group group) {
    long subjects = group.members().stream().map(Finding::subject).distinct().count();
    List<String> members = group.members().stream().map(wording::line).distinct().toList();
    return new Outcome.Problem(
        group.status(),
        group.worst().kind().label(),
        group.text(),
        Advice.WITHOUT_DAEMON.about(group.worst().kind()),
        links(group.members().stream().flatMap(Finding::ports)),
        members.size() > 1 && subjects > 1 ? members : List.of());
  }

  private Set<Link> links(Stream<PortId> ports) {
    return ports
        .flatMap(port -> Stream.ofNullable(situation.inventory().linkAt(port)))
        .collect(Collectors.toSet());
  }

  /**
   * The test of the soak itself. A daemon excuses a host's reboot and forgets a drop after an hour,
   * but a soak reports every drop.
   */
  private Outcome soak() {
    Set<Link> told =
        links(
            Stream.of(FabricCheck.LINKS, FabricCheck.TOPOLOGY)
                .flatMap(check -> verdicts.of(check).findings())
                .flatMap(Finding::ports));
    List<LinkSoak> dropped = diagnosis.links().stream().filter(each -> each.drops() > 0).toList();
    List<Outcome.Problem> problems = new ArrayList<>();
    Names names = situation.names();
    for (LinkSoak each : Text.sorted(dropped.stream(), link -> names.show(link.link()))) {
      if (!told.contains(each.link())) {
        problems.add(
            warning(
                "dropped",
                names.show(each.link()) + ": " + Text.count(each.drops(), "drop") + " in the soak",
                "Unless its host restarted, reseat or replace the cable.",
                Set.of(each.link())));
      }
    }
    for (Finding each : diagnosis.passing()) {
      problems.add(
          warning(
              each.kind().label(),
              "for part of the soak: " + wording.line(each),
              Advice.WITHOUT_DAEMON.about(each.kind()),
              links(each.ports())));
    }
    Coverage coverage =
        new Coverage(
            (int) diagnosis.links().stream().filter(LinkSoak::watched).count(),
            diagnosis.links().size(),
            "link");
    int passing = diagnosis.passing().size();
    String found =
        (dropped.isEmpty() ? "no link" : Text.count(dropped.size(), "link"))
            + " dropped in "
            + length()
            + (passing == 0 ? "" : ", " + Text.count(passing, "finding") + " came and went");
    boolean clean = dropped.isEmpty() && passing == 0;
    return new Outcome(
        SOAK,
        TestLimits.SOAK,
        !clean ? Status.WARNING : coverage.read() == 0 ? Status.UNKNOWN : Status.OK,
        coverage,
        clean && coverage.read() == 0 ? "no link was read twice" : found + ", " + coverage,
        problems);
  }

  /** How long the soak took, to the second. */
  public String length() {
    return Durations.show(Duration.ofSeconds(diagnosis.soak().plusMillis(500).toSeconds()));
  }

  private Outcome plan(List<SheetRow> rows) {
    Inventory inventory = situation.inventory();
    PlanAudit audit = new PlanAudit(CablingPlan.of(rows, inventory), inventory);
    CablingPlan plan = audit.unexplained();
    AuditResult result = AuditResult.of(situation.snapshot());
    List<Outcome.Problem> problems = new ArrayList<>();
    for (AuditFinding each : AuditFinding.sorted(audit.findings().stream())) {
      problems.add(
          warning(
              each.kind().label(),
              result.text(each),
              "Move the cable, or correct the plan.",
              links(each.ports())));
    }
    int differences = problems.size();
    for (String row : plan.unmatchedInBrief()) {
      problems.add(
          warning("unmatched", "not matched: " + row, "Correct the row of the plan.", Set.of()));
    }
    Coverage coverage =
        new Coverage(Math.max(0, rows.size() - plan.unmatched().size()), rows.size(), "row");
    return new Outcome(
        PLAN,
        TestLimits.PLAN,
        problems.isEmpty() ? Status.OK : Status.WARNING,
        coverage,
        (differences == 0 ? "no differences" : Text.count(differences, "difference"))
            + " from the plan, "
            + coverage,
        problems);
  }

  private static Outcome.Problem warning(String kind, String text, String advice, Set<Link> links) {
    return new Outcome.Problem(Status.WARNING, kind, text, advice, links, List.of());
  }
}
