package io.fabricbeans.outputs.nagios.passive;

import io.fabricbeans.health.Status;
import io.fabricbeans.health.checks.FabricCheck;
import io.fabricbeans.health.findings.Coverage;
import io.fabricbeans.health.findings.Finding;
import io.fabricbeans.health.findings.Group;
import io.fabricbeans.health.findings.Kind;
import io.fabricbeans.health.findings.Metric;
import io.fabricbeans.health.findings.Subject;
import io.fabricbeans.health.findings.Summary;
import io.fabricbeans.health.findings.Verdict;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import io.fabricbeans.outputs.nagios.Service;
import io.fabricbeans.outputs.nagios.ServicePlan;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Verdicts and results to test with. */
final class Results {
  static final ServicePlan PLAN =
      new ServicePlan(
          "fabricbeans",
          "fabric-node",
          Duration.ofMinutes(1),
          Duration.ofMinutes(15),
          null,
          List.of());
  static final Service LINKS = PLAN.of("fabric0", FabricCheck.LINKS);

  private Results() {}

  static Service host(String name) {
    return PLAN.ofHosts(Stream.of(name)).get(0);
  }

  /** WARNING with a finding for each of these ports, or OK without any. */
  static Verdict verdict(String text, int... ports) {
    List<Group> findings =
        IntStream.of(ports)
            .mapToObj(
                port ->
                    Group.of(
                        Finding.of(
                            Kind.DOWN,
                            Subject.of(new PortId(new Guid(1), port)),
                            Status.WARNING,
                            text)))
            .toList();
    return new Verdict(
        "links",
        Verdict.worst(findings),
        Summary.of(text, Metric.count("down", ports.length)),
        new Coverage(1, 1, "link"),
        findings,
        List.of());
  }

  static Result result(Service service, String text, int... ports) {
    return new Result(service, verdict(text, ports), Instant.EPOCH);
  }
}
