package io.fabricbeans.outputs.nagios;

import io.fabricbeans.health.checks.FabricCheck;
import io.fabricbeans.health.checks.LocalCheck;
import io.fabricbeans.health.checks.MonitorCheck;
import io.fabricbeans.health.checks.NodeCheck;
import io.fabricbeans.snapshot.baseline.HostNames;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The services of one daemon. Generated configuration and passive results both come from here, and
 * so agree on every name.
 *
 * @param host holds the checks of the daemon and of whole fabrics
 * @param nodeService the service that each of the fabrics' hosts has
 * @param interval how often an unchanged passive result is sent again
 * @param hostInterval the same for a host's service
 * @param local what the ports of the daemon's host must meet, or null for no such service
 * @param extraChecks those of {@link FabricCheck#sentOnRequest} that the site has asked for. Any
 *     other is left out.
 */
public record ServicePlan(
    String host,
    String nodeService,
    Duration interval,
    Duration hostInterval,
    LocalCheck.@Nullable Demands local,
    List<FabricCheck> extraChecks) {
  /**
   * Names that need no quoting in any configuration and fit an NSCA packet. "null" is excluded,
   * since Nagios reads it as no value.
   */
  public static final Pattern NAME = Pattern.compile("(?!null$)[A-Za-z0-9][A-Za-z0-9._-]{0,62}");

  public ServicePlan {
    extraChecks = FabricCheck.sentOnRequest().stream().filter(extraChecks::contains).toList();
    if (!NAME.matcher(host).matches() || !NAME.matcher(nodeService).matches()) {
      throw new IllegalArgumentException("not a plain name: " + host + ", " + nodeService);
    }
  }

  public Service monitor() {
    return new Service(host, "fabric-" + MonitorCheck.NAME, MonitorCheck.NAME, null, null);
  }

  public Service ofLocalPorts() {
    return new Service(host, "fabric-" + LocalCheck.NAME, LocalCheck.NAME, null, null);
  }

  public Service of(String fabric, FabricCheck check) {
    return new Service(host, fabric + "-" + check.label(), check.label(), fabric, null);
  }

  /** One service for each host with a plain name, whatever letter case its adapters give it. */
  public List<Service> ofHosts(Stream<String> hosts) {
    return HostNames.oneSpellingEach(hosts.filter(NAME.asMatchPredicate())).stream()
        .map(name -> new Service(name, nodeService, NodeCheck.NAME, null, name))
        .toList();
  }

  public Duration intervalOf(Service service) {
    return service.node() == null ? interval : hostInterval;
  }
}
