package io.fabricbeans.released;

import io.fabricbeans.product.Run;
import io.fabricbeans.product.RunningDaemon;
import io.restassured.response.Response;
import io.restassured.specification.RequestSpecification;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.management.JMException;
import javax.management.ObjectName;

/** What a running daemon answers, as one line for each fact that its users can rely on. */
final class ServedSurface {
  private static final List<String> ROUTES =
      List.of(
          "/",
          "/metrics",
          "/metrics?fabric=fabric0&include=fabric,state,traffic,errors,congestion,casts,traps",
          "/jolokia/",
          "/jolokia/version",
          "/jolokia/read/fabricbeans:type=Monitor",
          "/jolokia/search/fabricbeans:type=Fabric,*",
          "/jolokia/list/fabricbeans/type=Monitor",
          "/checks/links",
          "/checks/links?w=1&c=2&v=1",
          "/fabrics/fabric0/topology.json",
          "/fabrics/fabric0/topology.txt",
          "/fabrics/fabric0/cost-matrix.csv",
          "/fabrics/fabric0/baseline.txt",
          "/q/health",
          "/q/health/live",
          "/q/health/ready");

  private static final Pattern LABEL = Pattern.compile("(\\w+)=\"(?:[^\"\\\\]|\\\\.)*+\"");
  private static final Pattern PERFORMANCE = Pattern.compile("([^ =]+)=[-\\d.]+([a-zA-Z%]*)\\S*");
  private static final Pattern CHECK_IN_HELP = Pattern.compile("(?m)^  ([a-z]+)  ");
  private static final Pattern OPTION_IN_HELP = Pattern.compile("(?<= )--?[a-zA-Z][a-z-]*");

  private ServedSurface() {}

  static Set<String> routes(RunningDaemon daemon) {
    Set<String> lines = new TreeSet<>();
    ROUTES.forEach(path -> lines.add(route("GET", path, request(daemon))));
    lines.add(route("POST", "/jolokia/", request(daemon).body("{\"type\":\"version\"}")));
    String baseline = "/fabrics/fabric0/baseline.txt";
    lines.add(
        route("PUT", baseline, request(daemon).body(request(daemon).get(baseline).asByteArray())));
    return lines;
  }

  /** The options in the plugin's help that both it and the daemon take. */
  static Set<String> pluginOptions(RunningDaemon daemon) {
    Set<String> lines = new TreeSet<>();
    String options = help().substring(help().indexOf("Options:"));
    Stream.concat(
            Stream.of("--check", "--ssl", "-vv", "-vvv"),
            OPTION_IN_HELP.matcher(options).results().map(MatchResult::group))
        .distinct()
        .forEach(
            option -> {
              // Later options override it, so no other host or port is ever asked.
              Run run = Run.checkFabric(option, "1", "--check", "links", "-H", "127.0.0.1");
              String said = run.with("-p", "" + daemon.httpPort()).finish().out();
              if (!said.contains("unknown option -") && !said.contains("unknown option '")) {
                lines.add(
                    "check_fabric "
                        + option
                        + (said.contains("option 1") ? " takes no value" : ""));
              }
            });
    return lines;
  }

  /** Object names, metrics and performance data, which depend on the kind of fabric. */
  static Set<String> readings(String kind, RunningDaemon daemon) throws JMException {
    Set<String> lines = metrics(daemon);
    String node = "none";
    for (String name :
        request(daemon)
            .get("/jolokia/search/fabricbeans:*")
            .jsonPath()
            .getList("value", String.class)) {
      lines.add("name " + name.replaceAll("(guid|portGuid|port)=\\w+", "$1=*"));
      node = name.contains("type=Hca") ? new ObjectName(name).getKeyProperty("guid") : node;
    }
    Map<String, String> options =
        Map.of(
            "node",
            "?node=" + node,
            "attribute",
            "?mbean=fabricbeans:type=Fabric,fabric=fabric0&attribute=HcaCount");
    for (MatchResult each : CHECK_IN_HELP.matcher(help()).results().toList()) {
      String check = each.group(1);
      Response answer = request(daemon).get("/checks/" + check + options.getOrDefault(check, ""));
      String[] halves = answer.asString().lines().findFirst().orElse("").split("\\|", 2);
      PERFORMANCE
          .matcher(halves.length < 2 ? "" : halves[1])
          .results()
          .map(label -> "check " + check + " " + label.group(1) + " " + label.group(2))
          .forEach(line -> lines.add(line.strip()));
    }
    return new TreeSet<>(lines.stream().map(line -> kind + " " + line).toList());
  }

  static Set<String> metrics(RunningDaemon daemon) {
    Set<String> lines = new TreeSet<>();
    Map<String, String> types = new HashMap<>();
    for (String line : request(daemon).get("/metrics").asString().lines().toList()) {
      if (line.startsWith("# TYPE ")) {
        types.put(line.split(" ")[2], line.split(" ")[3]);
      } else if (!line.startsWith("#")) {
        String name = line.split("[{ ]", 2)[0];
        List<String> labels =
            LABEL.matcher(line).results().map(label -> label.group(1)).sorted().toList();
        lines.add("metric " + name + " " + types.get(name) + " " + labels);
      }
    }
    return lines;
  }

  private static String route(String method, String path, RequestSpecification request) {
    Response answer = request.request(method, path);
    String exitCode = answer.header("X-Exit-Code") == null ? "" : " X-Exit-Code";
    String type = answer.contentType().split(";")[0];
    return "route %s %s: %d %s%s".formatted(method, path, answer.statusCode(), type, exitCode);
  }

  private static RequestSpecification request(RunningDaemon daemon) {
    return daemon.http(RunningDaemon.OPERATOR).urlEncodingEnabled(false);
  }

  private static String help() {
    return Run.checkFabric("--help").finish().out();
  }
}
