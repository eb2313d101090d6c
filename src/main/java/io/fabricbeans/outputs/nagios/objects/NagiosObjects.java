package io.fabricbeans.outputs.nagios.objects;

import io.fabricbeans.outputs.nagios.Service;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The object files of Nagios. {@link Site} has seen to it that no value needs escaping. */
public final class NagiosObjects {
  private final Site site;
  private final StringBuilder out = new StringBuilder();

  private NagiosObjects(Site site) {
    this.site = site;
  }

  public static String of(Site site) {
    return new NagiosObjects(site).write();
  }

  private String write() {
    out.append(
            "# Written by 'fabricbeans generate nagios'. Generate it again when hosts come or"
                + " go.\n")
        .append("# It needs the commands in fabricbeans' nagios-checks/nagios-commands.cfg.\n");
    templates();
    site.definedHosts()
        .forEach(host -> define("host", set("use", site.template("host")), set("host_name", host)));
    service(site.plan().monitor());
    site.fabricServices().forEach(this::dependentService);
    site.hostServices().forEach(this::dependentService);
    return out.toString();
  }

  private void templates() {
    define(
        "host",
        set("name", site.template("host")),
        set("use", site.hostTemplate()),
        set("check_command", "null"),
        set("max_check_attempts", 1),
        set("register", 0));
    boolean active = site.address() != null;
    define(
        "service",
        set("name", site.template("service")),
        set("use", site.serviceTemplate()),
        set("active_checks_enabled", active ? 1 : 0),
        set("passive_checks_enabled", 1),
        set("check_freshness", active ? 0 : 1),
        set("max_check_attempts", active ? 2 : 1),
        set("check_interval", 1),
        set("retry_interval", 1),
        set("register", 0));
  }

  private void service(Service service) {
    DaemonAddress address = site.address();
    int staleState = service.equals(site.plan().monitor()) ? 2 : 3;
    define(
        "service",
        set("use", site.template("service")),
        set("host_name", service.host()),
        set("service_description", service.name()),
        set(
            "check_command",
            address == null ? "fabric_stale!" + staleState : command(service, address)),
        address == null
            ? set("freshness_threshold", Site.freshness(site.plan().intervalOf(service)))
            : set("check_interval", service.node() == null ? null : 5));
  }

  /** One outage of the daemon notifies once, and not for every service that it leaves UNKNOWN. */
  private void dependentService(Service service) {
    service(service);
    define(
        "servicedependency",
        set("host_name", site.plan().host()),
        set("service_description", site.plan().monitor().name()),
        set("dependent_host_name", service.host()),
        set("dependent_service_description", service.name()),
        set("notification_failure_criteria", "c"));
  }

  private String command(Service service, DaemonAddress address) {
    return "check_fabric!"
        + service.check()
        + "!-H "
        + address.host()
        + option("-p", address.port())
        + (address.tls() ? " --tls" : "")
        + option("--ca-file", address.caFile())
        + option("--login-file", address.loginFile())
        + site.options(service).entrySet().stream()
            .map(each -> option("--" + each.getKey(), each.getValue()))
            .collect(Collectors.joining());
  }

  private static String option(String name, @Nullable Object value) {
    return value == null ? "" : " " + name + " " + value;
  }

  private void define(String type, String... lines) {
    out.append("\ndefine ")
        .append(type)
        .append(" {\n")
        .append(String.join("", lines))
        .append("}\n");
  }

  private static String set(String directive, @Nullable Object value) {
    return value == null ? "" : "  %-30s %s\n".formatted(directive, value);
  }
}
