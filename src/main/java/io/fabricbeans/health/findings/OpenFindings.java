package io.fabricbeans.health.findings;

import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What one look at a fabric remembers for the next.
 *
 * @param byCheck each check's open findings, by their ids
 * @param alerts how they were announced; each open finding is a member of one
 */
public record OpenFindings(Map<String, Map<String, OpenFinding>> byCheck, List<Alert> alerts) {
  public static final OpenFindings NONE = new OpenFindings(Map.of(), List.of());

  public static OpenFindings of(Stream<OpenFinding> findings, List<Alert> alerts) {
    Map<String, Map<String, OpenFinding>> byCheck = new HashMap<>();
    findings.forEach(
        each ->
            byCheck
                .computeIfAbsent(each.finding().kind().check(), unused -> new LinkedHashMap<>())
                .put(each.finding().id(), each));
    return new OpenFindings(byCheck, List.copyOf(alerts));
  }

  public Map<String, OpenFinding> ofCheck(String check) {
    return byCheck.getOrDefault(check, Map.of());
  }

  public Stream<OpenFinding> all() {
    return byCheck.values().stream().flatMap(findings -> findings.values().stream());
  }

  /** Whether this finding is open, and of the same kind. */
  public boolean has(Finding finding) {
    OpenFinding open = ofCheck(finding.kind().check()).get(finding.id());
    return open != null && open.finding().kind() == finding.kind();
  }

  public OpenFindings shifted(Duration by) {
    return of(all().map(each -> each.shifted(by)), alerts);
  }
}
