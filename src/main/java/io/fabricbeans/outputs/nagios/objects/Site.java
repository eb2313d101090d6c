package io.fabricbeans.outputs.nagios.objects;

import io.fabricbeans.health.checks.FabricCheck;
import io.fabricbeans.health.checks.LocalCheck;
import io.fabricbeans.monitor.MonitorSettings;
import io.fabricbeans.outputs.nagios.Service;
import io.fabricbeans.outputs.nagios.ServicePlan;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What to write definitions for.
 *
 * @param hosts the names of hosts that get a service, as the fabrics give them
 * @param hostsExist whether those hosts are defined elsewhere
 * @param address for active checks; null for passive ones
 * @param hostTemplate the site's own template to inherit from, if any; so too {@code
 *     serviceTemplate}
 * @param offered by fabric, the checks whose data it offers. The optional ones among them get
 *     active services; passive services are those that the plan sends.
 */
public record Site(
    ServicePlan plan,
    List<String> fabrics,
    List<String> hosts,
    boolean hostsExist,
    @Nullable DaemonAddress address,
    @Nullable String hostTemplate,
    @Nullable String serviceTemplate,
    Map<String, List<FabricCheck>> offered) {
  private static final Pattern TEMPLATE = Pattern.compile("\\w([\\w. -]*\\w)?");
  private static final int MISSED_UNTIL_STALE = 3;

  /** Throws IllegalArgumentException for a name that could break out of its definition. */
  public Site {
    fabrics = List.copyOf(fabrics);
    hosts = List.copyOf(hosts);
    offered = Map.copyOf(offered);
    for (String fabric : fabrics) {
      require(MonitorSettings.FABRIC_NAME, "fabric", fabric);
    }
    require(TEMPLATE, "template", hostTemplate);
    require(TEMPLATE, "template", serviceTemplate);
  }

  /** The hosts that get no service, since their names are not plain. */
  public List<String> skippedHosts() {
    return hosts.stream()
        .filter(ServicePlan.NAME.asMatchPredicate().negate())
        .distinct()
        .sorted()
        .toList();
  }

  /** The services of the daemon's host, other than {@code monitor}. */
  List<Service> fabricServices() {
    return Stream.concat(
            Stream.ofNullable(plan.local() == null ? null : plan.ofLocalPorts()),
            fabrics.stream().flatMap(fabric -> checks(fabric).map(check -> plan.of(fabric, check))))
        .toList();
  }

  private Stream<FabricCheck> checks(String fabric) {
    List<FabricCheck> extra =
        address == null ? plan.extraChecks() : offered.getOrDefault(fabric, List.of());
    return Stream.concat(FabricCheck.sentByDefault().stream(), extra.stream()).distinct();
  }

  /**
   * The plugin's long options that make an active check cover what this service does. A flag's
   * value is empty.
   */
  Map<String, String> options(Service service) {
    Map<String, String> options = new TreeMap<>();
    Optional.ofNullable(service.fabric()).ifPresent(fabric -> options.put("fabric", fabric));
    Optional.ofNullable(service.node()).ifPresent(node -> options.put("node", node));
    LocalCheck.Demands local = plan.local();
    if (local != null && service.equals(plan.ofLocalPorts())) {
      Optional.ofNullable(local.minActive())
          .ifPresent(least -> options.put("min-active", least.toString()));
      Optional.ofNullable(local.minRateGbps())
          .ifPresent(least -> options.put("min-rate", least.toPlainString()));
      if (local.ethernet()) {
        options.put("ethernet", "");
      }
    }
    return options;
  }

  List<Service> hostServices() {
    return plan.ofHosts(hosts.stream());
  }

  /** The hosts to define. A node may call itself what the daemon's host is called. */
  List<String> definedHosts() {
    Stream<String> others =
        hostsExist ? Stream.empty() : hostServices().stream().map(Service::host);
    return Stream.concat(Stream.of(plan.host()), others).distinct().toList();
  }

  /**
   * Ours are named after the daemon's host, so that several daemons' files can be used together.
   */
  String template(String kind) {
    return plan.host() + "-" + kind;
  }

  /** For a passive service, the seconds after which its last result no longer counts. */
  static long freshness(Duration interval) {
    return Math.max(1, interval.multipliedBy(MISSED_UNTIL_STALE).toSeconds());
  }

  private static void require(Pattern form, String what, @Nullable String name) {
    if (name != null && !form.matcher(name).matches()) {
      throw new IllegalArgumentException("not a name for a " + what + ": " + name);
    }
  }
}
