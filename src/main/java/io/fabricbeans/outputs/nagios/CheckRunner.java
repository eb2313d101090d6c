package io.fabricbeans.outputs.nagios;

import io.fabricbeans.health.checks.FabricCheck;
import io.fabricbeans.health.findings.Verdict;
import io.fabricbeans.model.Text;
import io.fabricbeans.monitor.FabricMonitor;
import io.fabricbeans.monitor.Fabrics;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.snapshot.Sweeps;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Runs any check by name, on one fabric or on all. */
public final class CheckRunner {

  /** A verdict, with its plugin text. */
  public record Answer(Verdict verdict, PluginText text, String output) {}

  private final Fabrics fabrics;
  private final Map<String, Check> checks = new LinkedHashMap<>();
  private final Set<String> ownOptions = new HashSet<>();

  public CheckRunner(Fabrics fabrics, AttributeReader attributes) {
    this.fabrics = fabrics;
    List<Check> all = new ArrayList<>(List.of(new DaemonCheck(fabrics)));
    List.of(FabricCheck.values()).forEach(check -> all.add(new WholeFabricCheck(check)));
    all.addAll(
        List.of(
            new TargetCheck(),
            new OwnPortsCheck(fabrics),
            new AttributeCheck(fabrics, attributes)));
    for (Check check : all) {
      checks.put(check.name(), check);
      ownOptions.addAll(check.options());
    }
  }

  /**
   * Bad input gives an UNKNOWN answer of one line. {@code query} holds the {@link CheckOptions}.
   */
  public Answer run(String name, String query) {
    Check check = checks.get(name.strip().toLowerCase(Locale.ROOT));
    if (check == null) {
      return answer(
          Verdict.unknown(
              "",
              "unknown check '" + name + "', choose one of " + String.join(", ", checks.keySet())),
          PluginText.Size.DEFAULT);
    }
    try {
      CheckOptions options = CheckOptions.parse(query, check, ownOptions);
      List<FabricMonitor> covered = covered(options);
      if (covered.isEmpty() && check.needsFabric()) {
        throw new IllegalArgumentException(whyNoFabric());
      }
      Verdict verdict = check.judge(options, covered);
      return answer(
          options.verbose() ? verdict.noting(background(options)) : verdict, options.size());
    } catch (IllegalArgumentException e) {
      return answer(
          Verdict.unknown(check.name(), String.valueOf(e.getMessage())), PluginText.Size.DEFAULT);
    }
  }

  private Answer answer(Verdict verdict, PluginText.Size size) {
    PluginText text = new PluginText(verdict, fabrics.clock().wall());
    return new Answer(verdict, text, text.render(size));
  }

  private List<FabricMonitor> covered(CheckOptions options) {
    String name = options.text("fabric");
    List<FabricMonitor> all = fabrics.all();
    if (name == null) {
      return all;
    }
    String known =
        all.isEmpty()
            ? whyNoFabric()
            : "there is " + all.stream().map(FabricMonitor::name).collect(Collectors.joining(", "));
    return List.of(
        fabrics
            .named(name)
            .orElseThrow(
                () -> new IllegalArgumentException("unknown fabric '" + name + "': " + known)));
  }

  private String whyNoFabric() {
    List<String> problems = fabrics.problems();
    return "no fabric is being watched"
        + (!problems.isEmpty()
            ? ": " + problems.get(0)
            : fabrics.starting() ? ": the first discovery has not finished" : "");
  }

  /** What {@code -v} adds: where the data comes from, and the silences in force. */
  private List<String> background(CheckOptions options) {
    List<String> lines = new ArrayList<>();
    for (FabricMonitor fabric : covered(options)) {
      Snapshot snapshot = fabric.snapshot();
      Sweeps sweeps = snapshot.sweeps();
      lines.add(
          fabric.name()
              + " through "
              + Objects.requireNonNullElse(fabric.attachment(), "no port")
              + ": "
              + Text.count(snapshot.topology().nodes().size(), "node")
              + ", "
              + Text.count(sweeps.count(), "sweep")
              + ", last polled "
              + (sweeps.polledAt() == null ? "never" : fabric.clock().label(sweeps.polledAt())));
      snapshot
          .interventions()
          .silencesAt(fabric.now())
          .forEach(
              silence -> lines.add(fabric.name() + " silenced: " + silence.describe(fabric.now())));
    }
    return lines;
  }
}
