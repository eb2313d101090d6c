package io.fabricbeans.nagios;

import io.fabricbeans.health.FabricCheck;
import io.fabricbeans.health.Limits;
import io.fabricbeans.health.LocalCheck;
import io.fabricbeans.health.Metric;
import io.fabricbeans.health.MonitorCheck;
import io.fabricbeans.health.NodeCheck;
import io.fabricbeans.health.Selection;
import io.fabricbeans.health.Situation;
import io.fabricbeans.health.Snapshot;
import io.fabricbeans.health.Status;
import io.fabricbeans.health.Summary;
import io.fabricbeans.health.Sweeps;
import io.fabricbeans.health.Targets;
import io.fabricbeans.health.Verdict;
import io.fabricbeans.model.Text;
import io.fabricbeans.monitor.FabricMonitor;
import io.fabricbeans.monitor.Fabrics;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs any check by name, on one fabric or on all. */
public final class CheckRunner {
  private static final String ATTRIBUTE = "attribute";
  private static final List<String> NAMES =
      Stream.of(
              Stream.of(MonitorCheck.NAME),
              FabricCheck.ALL.stream().map(FabricCheck::label),
              Stream.of(NodeCheck.NAME, LocalCheck.NAME, ATTRIBUTE))
          .flatMap(names -> names)
          .toList();

  /** A verdict, with its plugin text. */
  public record Answer(Verdict verdict, PluginText text, String output) {}

  private final Fabrics fabrics;
  private final AttributeReader attributes;

  public CheckRunner(Fabrics fabrics, AttributeReader attributes) {
    this.fabrics = fabrics;
    this.attributes = attributes;
  }

  /**
   * Bad input gives an UNKNOWN answer of one line. {@code query} holds the {@link CheckOptions}.
   */
  public Answer run(String name, String query) {
    String check = name.strip().toLowerCase(Locale.ROOT);
    if (!NAMES.contains(check)) {
      return answer(
          Verdict.unknown(
              "", "unknown check '" + name + "', choose one of " + String.join(", ", NAMES)),
          PluginText.Size.DEFAULT);
    }
    try {
      CheckOptions options = CheckOptions.parse(query);
      Verdict verdict = judge(check, options);
      return answer(
          options.verbose() ? verdict.noting(background(options)) : verdict, options.size());
    } catch (IllegalArgumentException e) {
      return answer(
          Verdict.unknown(check, String.valueOf(e.getMessage())), PluginText.Size.DEFAULT);
    }
  }

  private Answer answer(Verdict verdict, PluginText.Size size) {
    PluginText text = new PluginText(verdict, fabrics.now());
    return new Answer(verdict, text, text.render(size));
  }

  private Verdict judge(String check, CheckOptions options) {
    Limits limits = options.limits();
    List<FabricMonitor> covered = covered(options);
    if (check.equals(ATTRIBUTE)) {
      options.refuseAllBut(check, "mbean", ATTRIBUTE);
      return attribute(options, limits);
    }
    if (check.equals(NodeCheck.NAME)) {
      options.refuseAllBut(check, "node", "node-port");
      return node(options, requireSome(covered), limits);
    }
    if (check.equals(LocalCheck.NAME)) {
      options.refuseAllBut(check, "min-rate", "min-active");
      return fabrics
          .local()
          .judge(
              new LocalCheck.Demands(
                  options.gbps("min-rate"), options.number("min-active", 0, 9999)),
              limits);
    }
    options.refuseAllBut(check);
    if (check.equals(MonitorCheck.NAME)) {
      Verdict verdict = fabrics.judge(covered, limits);
      return covered.stream().anyMatch(fabric -> fabric.identity().simulated())
          ? verdict.simulated()
          : verdict;
    }
    FabricCheck fabricCheck = FabricCheck.named(check).orElseThrow();
    return each(check, requireSome(covered), situation -> fabricCheck.judge(situation, limits));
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

  private List<FabricMonitor> requireSome(List<FabricMonitor> covered) {
    if (covered.isEmpty()) {
      throw new IllegalArgumentException(whyNoFabric());
    }
    return covered;
  }

  private String whyNoFabric() {
    List<String> problems = fabrics.problems();
    return "no fabric is being watched"
        + (!problems.isEmpty()
            ? ": " + problems.get(0)
            : fabrics.starting() ? ": the first discovery has not finished" : "");
  }

  private static Verdict each(
      String check, List<FabricMonitor> covered, Function<Situation, Verdict> judge) {
    Map<String, Verdict> verdicts = new LinkedHashMap<>();
    for (FabricMonitor fabric : covered) {
      Verdict verdict = judge.apply(fabric.situation());
      verdicts.put(fabric.name(), fabric.identity().simulated() ? verdict.simulated() : verdict);
    }
    return Verdict.combine(check, verdicts);
  }

  private static Verdict node(CheckOptions options, List<FabricMonitor> covered, Limits limits) {
    String node = options.required("node");
    Integer port = options.number("node-port", 1, 254);
    List<FabricMonitor> knowing =
        covered.stream()
            .filter(fabric -> new Targets(fabric.snapshot().inventory()).knows(node))
            .toList();
    // If no fabric knows the node, the first one says so, with its near matches.
    return each(
        NodeCheck.NAME,
        knowing.isEmpty() ? covered.subList(0, 1) : knowing,
        situation -> {
          String doubt = situation.doubt();
          if (doubt != null) {
            return Verdict.unknown(NodeCheck.NAME, doubt);
          }
          Targets targets = new Targets(situation.snapshot().inventory());
          Selection selection =
              port == null ? Selection.ofNodes(targets.nodes(node)) : targets.port(node, port);
          return new NodeCheck(situation)
              .judge(port == null ? node : node + "[" + port + "]", selection, limits);
        });
  }

  private Verdict attribute(CheckOptions options, Limits limits) {
    String name = options.required(ATTRIBUTE);
    AttributeReader.Reading reading = attributes.read(options.required("mbean"), name);
    // The ages are the one thing that stale data does not make doubtful.
    String doubt =
        reading.fabric() == null || name.endsWith("AgeSeconds")
            ? null
            : fabrics
                .named(reading.fabric())
                .map(fabric -> fabric.situation().doubt())
                .orElse(null);
    Object value = reading.value();
    if (doubt != null || value == null) {
      return Verdict.unknown(ATTRIBUTE, doubt != null ? doubt : name + " is not known (null)");
    }
    BigDecimal number =
        value instanceof Boolean flag
            ? BigDecimal.valueOf(flag ? 1 : 0)
            : value instanceof Number
                ? new BigDecimal(value.toString()).stripTrailingZeros()
                : null;
    if (number == null) {
      return limits.isEmpty() && value instanceof String
          ? new Verdict(ATTRIBUTE, Status.OK, Summary.of(name + " is " + value), List.of(), 0)
          : Verdict.unknown(
              ATTRIBUTE, name + " is neither a number nor a boolean, so no range applies to it");
    }
    String shown = value instanceof Boolean ? value.toString() : number.toPlainString();
    return new Verdict(
        ATTRIBUTE,
        limits.judge(number),
        Summary.of(name + " is " + shown, new Metric(name, number, "", limits, false)),
        List.of(),
        0);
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
              + Objects.toString(sweeps.polledAt(), "never"));
      snapshot
          .orders()
          .silencesAt(fabric.now())
          .forEach(silence -> lines.add(fabric.name() + " silenced: " + silence));
    }
    return lines;
  }
}
