package io.fabricbeans.cli;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.app.settings.Configuration;
import io.fabricbeans.app.settings.LocalConfig;
import io.fabricbeans.app.settings.PassiveConfig;
import io.fabricbeans.app.settings.ServerConfig;
import io.fabricbeans.app.settings.SetupException;
import io.fabricbeans.app.wiring.PassiveWiring;
import io.fabricbeans.cli.output.Stderr;
import io.fabricbeans.health.checks.FabricCheck;
import io.fabricbeans.model.Text;
import io.fabricbeans.outputs.nagios.ServicePlan;
import io.fabricbeans.outputs.nagios.objects.DaemonAddress;
import io.fabricbeans.outputs.nagios.objects.IcingaObjects;
import io.fabricbeans.outputs.nagios.objects.NagiosObjects;
import io.fabricbeans.outputs.nagios.objects.Site;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "generate",
    description = {
      "Print configuration for Icinga, Nagios, Slurm, Prometheus or Grafana.",
      "With icinga2 or nagios, the command prints hosts and services for the running "
          + "daemon's fabrics. The active checks in them reach the daemon with the address "
          + "and login file that you give here. Names and intervals come from the passive.*"
          + " settings."
    },
    subcommands = {
      SlurmTopologyCommand.class,
      GeneratedFiles.Rules.class,
      GeneratedFiles.Grafana.class,
      GeneratedFiles.Completion.class,
      GeneratedFiles.Man.class
    })
final class GenerateCommand implements Callable<Integer> {
  enum Dialect {
    ICINGA2,
    NAGIOS
  }

  enum Hosts {
    DEFINE,
    EXISTING,
    NONE
  }

  @Spec private @Nullable CommandSpec spec;

  @Parameters(
      arity = "0..1",
      paramLabel = "icinga2|nagios",
      description = "The monitoring system to write for.")
  private @Nullable Dialect dialect;

  @Option(
      names = "--passive",
      description =
          "Write passive services, which take the results that the daemon sends and alert"
              + " when those stop coming.")
  private boolean passive;

  @Option(
      names = "--hosts",
      paramLabel = "define|existing|none",
      description = {
        "What to write for the fabric's hosts.",
        "define: A host and a service for each. This is the default.",
        "existing: Only the service, for hosts that you have defined already.",
        "none: Nothing. This is the default with --passive, unless passive.each-host is" + " true."
      })
  private @Nullable Hosts hosts;

  @Option(
      names = "--host-template",
      paramLabel = "NAME",
      description = "A template of yours for the hosts to inherit from.")
  private @Nullable String hostTemplate;

  @Option(
      names = "--service-template",
      paramLabel = "NAME",
      description =
          "A template of yours for the services to inherit from, such as one that names "
              + "your contacts.")
  private @Nullable String serviceTemplate;

  @Mixin private DaemonOptions daemon = new DaemonOptions();

  @Override
  public Integer call() throws IOException {
    if (dialect == null) {
      CommandLine self = requireNonNull(spec).commandLine();
      throw new ParameterException(
          self,
          "name one of icinga2, nagios, " + String.join(", ", self.getSubcommands().keySet()));
    }
    Configuration configuration = daemon.configuration();
    ServicePlan plan = PassiveWiring.plan(configuration);
    Hosts chosen = hosts(configuration);
    if (!passive && daemon.asksForPassword()) {
      throw new SetupException("active checks cannot type a password: use --login-file");
    }
    DaemonClient running = daemon.connect();
    BeanClient client = daemon.readsFile() ? daemon.file() : running;
    List<String> fabrics =
        configuration.get(LocalConfig.class).localOnly() ? List.of() : client.fabrics(null);
    List<String> names = new ArrayList<>();
    if (chosen != Hosts.NONE) {
      fabrics.forEach(fabric -> names.addAll(hostsOf(client, fabric)));
    }
    Site site;
    try {
      DaemonAddress address = passive ? null : address(running.address(), configuration);
      site =
          new Site(
              plan,
              fabrics,
              names,
              chosen == Hosts.EXISTING,
              address,
              hostTemplate,
              serviceTemplate,
              fabrics.stream()
                  .collect(Collectors.toMap(fabric -> fabric, fabric -> checksOf(client, fabric))));
    } catch (IllegalArgumentException e) {
      throw new SetupException(String.valueOf(e.getMessage()));
    }
    GeneratedFiles.print(
        dialect == Dialect.NAGIOS ? NagiosObjects.of(site) : IcingaObjects.of(site));
    if (!site.skippedHosts().isEmpty()) {
      Stderr.say(
          "no service for hosts without a plain name: "
              + Text.some(site.skippedHosts(), Text::oneLine));
    }
    return 0;
  }

  private Hosts hosts(Configuration configuration) {
    boolean covered = !passive || configuration.get(PassiveConfig.class).eachHost();
    if (hosts == null) {
      return covered ? Hosts.DEFINE : Hosts.NONE;
    }
    if (!covered && hosts != Hosts.NONE) {
      throw new SetupException(
          "hosts get passive results only with passive.each-host=true: set it for the daemon and"
              + " here");
    }
    return hosts;
  }

  private static List<FabricCheck> checksOf(BeanClient client, String fabric) {
    List<FabricCheck> checks = new ArrayList<>();
    client
        .read(new FabricOptions.Remote(client, fabric).mbean(), "Checks")
        .forEach(name -> FabricCheck.named(name.asText()).ifPresent(checks::add));
    return checks;
  }

  /** Hosts that are down are among them, since an adapter's bean stays. */
  private static List<String> hostsOf(BeanClient client, String fabric) {
    String bean = new FabricOptions.Remote(client, fabric).mbean();
    if (client.read(bean, "SweepCount").asLong() == 0) {
      throw new SetupException(
          fabric + " has not been discovered yet; 'check_fabric --check monitor' says why");
    }
    List<String> names = new ArrayList<>();
    if (client.read(bean, "HcaCount").asLong() > 0) {
      for (var adapter : client.read("fabricbeans:type=Hca,fabric=" + fabric + ",*", "Host")) {
        if (adapter.path("Host").isTextual()) {
          names.add(adapter.path("Host").asText());
        }
      }
    }
    return names;
  }

  private DaemonAddress address(URI url, Configuration configuration) {
    return new DaemonAddress(
        url.getHost().replaceAll("[\\[\\]]", ""),
        url.getPort(),
        url.getScheme().equals("https"),
        absolute(daemon.trusted(configuration.get(ServerConfig.class))),
        absolute(daemon.loginFile()));
  }

  private static @Nullable Path absolute(@Nullable Path file) {
    return file == null ? null : file.toAbsolutePath().normalize();
  }
}
