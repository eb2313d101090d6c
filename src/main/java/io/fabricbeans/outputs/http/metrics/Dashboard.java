package io.fabricbeans.outputs.http.metrics;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabricbeans.health.Status;
import java.util.List;

/**
 * A dashboard for Grafana: an overview, the leaders, one switch and one host. No description from
 * the fabric enters a query: a switch is picked by its GUID, and a host's name is a plain word.
 */
public final class Dashboard {
  private static final String WAITED =
      "rate(fabricbeans_port_xmit_wait_total{@}[5m]) * fabricbeans_port_xmit_wait_tick_seconds{@}";
  private static final int GRID_WIDTH = 24;
  private static final String FABRIC = "instance=\"$instance\",fabric=\"$fabric\"";
  private static final String CABLE = "{{node}}[{{port}}] to {{peer_node}}[{{peer_port}}]";
  private static final List<String> ERRORS =
      List.of("symbol_errors", "rcv_errors", "link_error_recovery");

  private final ObjectNode root = JsonNodeFactory.instance.objectNode();
  private final ArrayNode panels;
  private int column;
  private int top;
  private int bottom;

  private Dashboard() {
    root.put("title", "fabricbeans").put("uid", "fabricbeans").put("schemaVersion", 39);
    root.put("refresh", "1m").putObject("time").put("from", "now-6h").put("to", "now");
    variables(root.putObject("templating").putArray("list"));
    panels = root.putArray("panels");
    overview();
    leaders();
    ports("Switch ${switch:text}", "guid=\"$switch\"", true);
    graph(
        "Temperature",
        "celsius",
        "{{node}}",
        "fabricbeans_switch_temperature_celsius{@,guid=\"$switch\"}");
    graph("Fans", "rotrpm", "fan {{fan}}", "fabricbeans_switch_fan_rpm{@,guid=\"$switch\"}");
    ports("Host $host", "host=\"$host\"", false);
  }

  public static String json() {
    return new Dashboard().root.toPrettyString() + "\n";
  }

  private static void variables(ArrayNode list) {
    list.addObject().put("name", "source").put("type", "datasource").put("query", "prometheus");
    variable(list, "instance", "label_values(fabricbeans_fabric_up, instance)");
    variable(list, "fabric", "label_values(fabricbeans_fabric_up{instance=\"$instance\"}, fabric)");
    variable(
            list,
            "switch",
            "query_result(max by (guid, node) (fabricbeans_node_info{@,kind=\"switch\"}))")
        .put("regex", "/guid=\"(?<value>0x[0-9a-f]+)\",\\s*node=\"(?<text>.*)\"/");
    variable(list, "host", "label_values(fabricbeans_node_info{@}, host)");
  }

  private static ObjectNode variable(ArrayNode list, String name, String query) {
    return fromPrometheus(list.addObject())
        .put("name", name)
        .put("type", "query")
        .put("query", query.replace("@", FABRIC))
        .put("refresh", 1)
        .put("sort", 7);
  }

  private void overview() {
    row("Overview");
    // The daemon's own checks have no fabric.
    String checks = "fabricbeans_check_status{instance=\"$instance\",fabric=~\"$fabric|\"}";
    nameStates(panel("stat", "Checks", GRID_WIDTH, 4, "{{check}}", checks));
    figure("Switches", "none", "fabricbeans_switches{@}");
    figure("Links", "none", "fabricbeans_links{@}");
    figure("Hosts up", "none", "fabricbeans_hosts_up{@}");
    figure("Hosts partly up", "none", "fabricbeans_hosts_partial{@}");
    figure("Hosts down", "none", "fabricbeans_hosts_down{@}");
    figure("Age of counters", "s", "fabricbeans_counters_age_seconds{@}");
    graph("Findings", "none", "{{check}}", "fabricbeans_check_findings{@}");
    String sent = "rate(fabricbeans_port_xmit_bytes_total{@}[5m]) * on (guid) group_left (tier) ";
    graph(
        "Sent by tier",
        "Bps",
        "tier {{tier}}",
        "sum by (tier) (" + sent + "fabricbeans_node_info{@,tier!=\"\"})");
  }

  private void leaders() {
    row("Leaders");
    leader(
        "Busiest",
        "percentunit",
        "rate(fabricbeans_port_xmit_bytes_total{@}[5m]) /"
            + " fabricbeans_port_rate_bytes_per_second{@}");
    leader("Most waiting, as a share of the time", "percentunit", WAITED);
    leader(
        "Most waiting, in ticks a second",
        "short",
        "rate(fabricbeans_port_xmit_wait_total{@}[5m])");
    leader("Most errors in the range", "short", errors("$__range"));
    leader("Highest raw bit error rate", "sci", "fabricbeans_port_raw_ber{@}");
  }

  /** The length of a tick of waiting is known of switches alone. */
  private void ports(String title, String nodes, boolean ofSwitch) {
    row(title);
    String these = " and on (guid) fabricbeans_node_info{@," + nodes + "}";
    graph("Sent", "Bps", CABLE, "rate(fabricbeans_port_xmit_bytes_total{@}[5m])" + these);
    graph("Received", "Bps", CABLE, "rate(fabricbeans_port_rcv_bytes_total{@}[5m])" + these);
    if (ofSwitch) {
      graph("Waits, as a share of the time", "percentunit", CABLE, WAITED + these);
    }
    graph(
        "Waits, in ticks a second",
        "short",
        CABLE,
        "rate(fabricbeans_port_xmit_wait_total{@}[5m])" + these);
    graph("Errors in five minutes", "short", CABLE, errors("5m") + these);
    graph("Raw bit error rate", "sci", CABLE, "fabricbeans_port_raw_ber{@}" + these);
    graph("Link rate", "Bps", CABLE, "fabricbeans_port_rate_bytes_per_second{@}" + these);
  }

  /** A sum over a label of our own, since a port may lack any of the counters. */
  private static String errors(String span) {
    List<String> each =
        ERRORS.stream()
            .map(
                name ->
                    "label_replace(increase(fabricbeans_port_%s_total{@}[%s]), \"counter\", \"%1$s\", \"\", \"\")"
                        .formatted(name, span))
            .toList();
    return "sum without (counter) (" + String.join(" or ", each) + ")";
  }

  private static void nameStates(ObjectNode panel) {
    panel.putObject("options").put("colorMode", "background").put("textMode", "value_and_name");
    ObjectNode states =
        defaults(panel).putArray("mappings").addObject().put("type", "value").putObject("options");
    for (Status status : Status.values()) {
      String color =
          switch (status) {
            case OK -> "green";
            case WARNING -> "orange";
            case CRITICAL -> "red";
            case UNKNOWN -> "purple";
          };
      states.putObject("" + status.exitCode()).put("text", status.name()).put("color", color);
    }
  }

  private void figure(String title, String unit, String query) {
    plain(panel("stat", title, GRID_WIDTH / 6, 3, title, query), unit);
  }

  private void graph(String title, String unit, String legend, String query) {
    defaults(panel("timeseries", title, GRID_WIDTH / 2, 8, legend, query)).put("unit", unit);
  }

  private void leader(String title, String unit, String query) {
    ObjectNode panel =
        panel(
            "bargauge", title, GRID_WIDTH / 2, 9, CABLE, "sort_desc(topk(10, " + query + " > 0))");
    panel.putObject("options").put("orientation", "horizontal").put("displayMode", "basic");
    plain(panel, unit);
  }

  /** Grafana would otherwise show every value above 80 in red. */
  private static void plain(ObjectNode panel, String unit) {
    defaults(panel)
        .put("unit", unit)
        .putObject("color")
        .put("mode", "fixed")
        .put("fixedColor", "blue");
  }

  private void row(String title) {
    place("row", title, GRID_WIDTH, 1).put("collapsed", false).putArray("panels");
  }

  /** In a query, {@code @} stands for the chosen fabric. Only graphs ask for more than now. */
  private ObjectNode panel(
      String type, String title, int width, int height, String legend, String query) {
    ObjectNode panel = fromPrometheus(place(type, title, width, height));
    boolean graph = type.equals("timeseries");
    panel
        .putArray("targets")
        .addObject()
        .put("refId", "A")
        .put("expr", query.replace("@", FABRIC))
        .put("legendFormat", legend)
        .put("range", graph)
        .put("instant", !graph);
    return panel;
  }

  private ObjectNode place(String type, String title, int width, int height) {
    if (column + width > GRID_WIDTH) {
      column = 0;
      top = bottom;
    }
    ObjectNode panel =
        panels.addObject().put("id", panels.size()).put("type", type).put("title", title);
    panel.putObject("gridPos").put("x", column).put("y", top).put("w", width).put("h", height);
    column += width;
    bottom = top + height;
    return panel;
  }

  private static ObjectNode defaults(ObjectNode panel) {
    return panel.putObject("fieldConfig").putObject("defaults");
  }

  private static ObjectNode fromPrometheus(ObjectNode asker) {
    asker.putObject("datasource").put("type", "prometheus").put("uid", "${source}");
    return asker;
  }
}
