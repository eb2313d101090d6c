package io.fabricbeans.sequences;

import static io.fabricbeans.sequences.Violation.demand;
import static io.fabricbeans.sequences.Violation.demandEqual;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabricbeans.formats.HostList;
import io.fabricbeans.health.Status;
import io.fabricbeans.health.findings.Group;
import io.fabricbeans.health.findings.Verdict;
import io.fabricbeans.monitor.Watch;
import io.fabricbeans.outputs.http.metrics.FabricScrape;
import io.fabricbeans.outputs.http.page.PageData;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import javax.management.openmbean.CompositeData;

/** What the daemon shows at one moment. */
final class Views {

  private final Watch watch;
  private final List<CompositeData> status;

  /** Empty while the daemon declines to judge hosts. */
  final Map<String, CompositeData> hosts = new TreeMap<>();

  Views(Watch watch) {
    this.watch = watch;
    status = rows(watch.call("statusOf", "all", true));
    try {
      rows(watch.call("hosts", false)).forEach(row -> hosts.put(text(row, "host"), row));
    } catch (IllegalStateException declined) {
      hosts.clear();
    }
  }

  static List<CompositeData> rows(Object array) {
    return List.of((CompositeData[]) array);
  }

  static String text(CompositeData row, String field) {
    return String.valueOf(row.get(field));
  }

  Stream<CompositeData> lines(String section) {
    return status.stream().filter(row -> row.get("section").equals(section));
  }

  boolean says(String host, String field) {
    return hosts.containsKey(host) && (Boolean) hosts.get(host).get(field);
  }

  String describe(String host) {
    CompositeData row = hosts.get(host);
    return host + (row == null ? " is not listed" : " is " + fields(row, "status", "reason"));
  }

  /** All that is said of checks, findings and hosts, but for ids. */
  List<String> words() {
    return Stream.concat(
            status.stream()
                .filter(row -> !row.get("section").equals("manager") && !isSummaryOfManagers(row))
                .map(row -> fields(row, "section", "name", "status", "kind", "text", "since")),
            hosts.values().stream().map(row -> fields(row, "host", "status", "reason", "ready")))
        .toList();
  }

  /** It tells how long the SA really took to answer. */
  private static boolean isSummaryOfManagers(CompositeData row) {
    return row.get("section").equals("check") && row.get("name").equals("sm");
  }

  static String fields(CompositeData row, String... names) {
    return String.join(" | ", Stream.of(names).map(name -> text(row, name)).toList());
  }

  void demandAgreement() {
    JsonNode page = PageData.of(watch.fabric());
    Map<String, Double> metrics = FabricScrape.of(watch.fabrics());
    List<CompositeData> checks = lines("check").toList();
    demandEqual(checks.size(), page.get("checks").size(), "the page has the checks of status");
    for (int n = 0; n < checks.size(); n++) {
      agreeOnCheck(checks.get(n), page.get("checks").get(n), metrics);
    }
    if (!hosts.isEmpty()) {
      agreeOnHosts(page, metrics);
    }
  }

  private void agreeOnCheck(CompositeData line, JsonNode page, Map<String, Double> metrics) {
    String check = text(line, "name");
    String labels = "{check=\"" + check + "\",fabric=\"" + Watch.FABRIC + "\"}";
    Verdict verdict = watch.check(check, "").verdict();
    Status state = verdict.status();
    demandEqual(
        List.of(check, state.name(), state.name(), state.exitCode()),
        List.of(
            check,
            text(line, "status"),
            page.get("status").asText(),
            metrics.get("check_status" + labels).intValue()),
        "the check, status, the page and the metrics give one state");
    demand(
        state != Status.OK || (Integer) line.get("read") > 0,
        "no check that read nothing is OK",
        () -> fields(line, "name", "text"));

    List<String> ofCheck = verdict.groups().stream().map(Views::describe).sorted().toList();
    List<String> ofPage = new ArrayList<>();
    for (JsonNode item : page.get("findings")) {
      ofPage.add(
          String.join(
              " | ", Stream.of("status", "text", "since").map(f -> item.get(f).asText()).toList()));
    }
    List<String> ofStatus =
        status.stream()
            .filter(row -> row.get("name").equals(check) && row.get("id") != null)
            .filter(row -> row.get("id").equals(row.get("group")))
            .map(row -> fields(row, "status", "text", "since"))
            .sorted()
            .toList();
    demandEqual(ofCheck, ofStatus, "status has the check's findings");
    demandEqual(ofCheck, ofPage.stream().sorted().toList(), "the page has the check's findings");
    demandEqual(
        List.of(check, ofCheck.size(), page.get("silenced").asInt()),
        List.of(
            check,
            metrics.getOrDefault("check_findings" + labels, 0.0).intValue(),
            metrics.getOrDefault("check_silenced_findings" + labels, 0.0).intValue()),
        "the metrics count the check's findings");
  }

  private static String describe(Group group) {
    return group.status() + " | " + group.text() + " | " + group.since();
  }

  private void agreeOnHosts(JsonNode page, Map<String, Double> metrics) {
    String labels = "{fabric=\"" + Watch.FABRIC + "\"}";
    List<Integer> counts =
        Stream.of("hostsUp", "hostsPartial", "hostsDown")
            .map(field -> page.get("counts").get(field).asInt())
            .toList();
    demandEqual(
        counts,
        Stream.of("hosts_up", "hosts_partial", "hosts_down")
            .map(name -> metrics.get(name + labels).intValue())
            .toList(),
        "the page and the metrics count the same hosts");
    Set<String> unhealthy = new TreeSet<>(hosts.keySet());
    unhealthy.removeIf(host -> !says(host, "unhealthy"));
    demandEqual(
        HostList.compress(List.copyOf(unhealthy)),
        watch.read("HostsUnhealthy"),
        "HostsUnhealthy lists the unhealthy hosts");
    demand(
        counts.get(0) + counts.get(1) + counts.get(2) == hosts.size()
            && counts.get(0) >= hosts.keySet().stream().filter(h -> says(h, "ready")).count(),
        "each host is counted once, and a ready one as up",
        () -> "up, partial and down " + counts + " of " + hosts.keySet());
    boolean silences = !page.get("silences").isEmpty();
    hosts.forEach(
        (host, row) -> {
          demand(
              !says(host, "ready") || !says(host, "unhealthy"),
              "no host is both ready and unhealthy",
              () -> describe(host));
          if (!silences && !says(host, "ready")) {
            String state = watch.check("node", "node=" + host).verdict().status().name();
            demandEqual(
                List.of(host, state),
                List.of(host, row.get("status")),
                "hosts gives the node check");
          }
        });
  }
}
