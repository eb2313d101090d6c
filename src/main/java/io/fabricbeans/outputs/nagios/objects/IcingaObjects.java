package io.fabricbeans.outputs.nagios.objects;

import io.fabricbeans.health.checks.NodeCheck;
import io.fabricbeans.outputs.nagios.Service;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Icinga 2's language. {@link Site} has seen to it that no value needs escaping. */
public final class IcingaObjects {
  private final Site site;
  private final StringBuilder out = new StringBuilder();

  private IcingaObjects(Site site) {
    this.site = site;
  }

  public static String of(Site site) {
    return new IcingaObjects(site).write();
  }

  private String write() {
    out.append(
        "// Written by 'fabricbeans generate icinga2'. Generate it again when hosts come or go.\n");
    if (site.address() != null) {
      out.append(
          "// It needs the CheckCommand in fabricbeans' nagios-checks/icinga2-commands.conf.\n");
    }
    templates();
    site.definedHosts()
        .forEach(host -> block("object Host " + quoted(host), imports(site.template("host"))));
    service(site.plan().monitor());
    site.fabricServices().forEach(this::service);
    hostServices();
    // One outage of the daemon notifies once, and not for every service that it leaves UNKNOWN.
    block(
        "apply Dependency " + quoted(site.template("daemon")) + " to Service",
        set("parent_host_name", site.plan().host()),
        set("parent_service_name", site.plan().monitor().name()),
        "ignore_soft_states = false",
        "assign where " + quoted(site.template("service")) + " in service.templates",
        "ignore where service.name == " + quoted(site.plan().monitor().name()));
    return out.toString();
  }

  private void templates() {
    block(
        "template Host " + quoted(site.template("host")),
        imports(site.hostTemplate()),
        set("check_command", "dummy"),
        set("vars.dummy_text", "Not checked: this host only holds fabric services"));
    DaemonAddress address = site.address();
    String head = "template Service " + quoted(site.template("service"));
    if (address == null) {
      block(
          head,
          imports(site.serviceTemplate()),
          "// Each result puts the next check off, so it runs only when results have stopped.",
          set("check_command", "dummy"),
          "vars.dummy_state = 3",
          set("vars.dummy_text", "FABRIC: no recent result from fabricbeans"),
          "enable_active_checks = true",
          "enable_passive_checks = true",
          "max_check_attempts = 1",
          every(site.plan().interval()));
      return;
    }
    block(
        head,
        imports(site.serviceTemplate()),
        set("check_command", "fabric"),
        set("vars.fabric_address", address.host()),
        "vars.fabric_port = " + address.port(),
        address.tls() ? "vars.fabric_tls = true" : null,
        set("vars.fabric_ca_file", address.caFile()),
        set("vars.fabric_login_file", address.loginFile()),
        "max_check_attempts = 2",
        "check_interval = 1m",
        "retry_interval = 30s");
  }

  private void service(Service service) {
    List<@Nullable String> lines = new ArrayList<>();
    lines.add(imports(site.template("service")));
    lines.add(set("host_name", service.host()));
    if (site.address() != null) {
      lines.add(set("vars.fabric_check", service.check()));
      site.options(service)
          .forEach(
              (option, value) ->
                  lines.add(
                      set(
                          "vars.fabric_" + option.replace('-', '_'),
                          value.isEmpty() ? "true" : value)));
    } else if (service.equals(site.plan().monitor())) {
      lines.add("vars.dummy_state = 2");
    }
    block("object Service " + quoted(service.name()), lines.toArray(String[]::new));
  }

  /** A rule, so that a host which Icinga does not know is passed over. */
  private void hostServices() {
    List<Service> services = site.hostServices();
    if (services.isEmpty()) {
      return;
    }
    boolean active = site.address() != null;
    // A dictionary made once: a list in the rule would be made and searched for every host.
    String known = "globals[" + quoted(site.template("hosts")) + "]";
    out.append('\n').append(known).append(" = {\n");
    services.forEach(
        service -> out.append("  ").append(quoted(service.host())).append(" = true\n"));
    out.append("}\n");
    block(
        "apply Service " + quoted(site.plan().nodeService()),
        imports(site.template("service")),
        active ? set("vars.fabric_check", NodeCheck.NAME) : null,
        active ? "vars.fabric_node = host.name" : null,
        active ? "check_interval = 5m" : every(site.plan().hostInterval()),
        "assign where " + known + ".contains(host.name)");
  }

  private void block(String head, @Nullable String... lines) {
    out.append('\n').append(head).append(" {\n");
    for (String line : lines) {
      if (line != null) {
        out.append("  ").append(line).append('\n');
      }
    }
    out.append("}\n");
  }

  private static String every(Duration interval) {
    return "check_interval = " + Site.freshness(interval) + "s";
  }

  private static @Nullable String imports(@Nullable String template) {
    return template == null ? null : "import " + quoted(template);
  }

  private static @Nullable String set(String attribute, @Nullable Object text) {
    return text == null ? null : attribute + " = " + quoted(text);
  }

  private static String quoted(Object text) {
    return "\"" + text + "\"";
  }
}
