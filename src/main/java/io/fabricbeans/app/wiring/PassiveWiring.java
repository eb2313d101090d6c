package io.fabricbeans.app.wiring;

import io.fabricbeans.app.settings.Configuration;
import io.fabricbeans.app.settings.LocalConfig;
import io.fabricbeans.app.settings.PassiveConfig;
import io.fabricbeans.app.tls.ClientFiles;
import io.fabricbeans.health.checks.FabricCheck;
import io.fabricbeans.health.checks.LocalCheck;
import io.fabricbeans.model.Text;
import io.fabricbeans.monitor.Fabrics;
import io.fabricbeans.outputs.nagios.ServicePlan;
import io.fabricbeans.outputs.nagios.passive.IcingaReceiver;
import io.fabricbeans.outputs.nagios.passive.NscaCipher;
import io.fabricbeans.outputs.nagios.passive.NscaReceiver;
import io.fabricbeans.outputs.nagios.passive.PassiveResults;
import io.fabricbeans.outputs.nagios.passive.Receiver;
import java.math.BigDecimal;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;

/** Turns {@link PassiveConfig} into services and receivers. */
public final class PassiveWiring {
  static final Pattern HOST_OR_ADDRESS =
      Pattern.compile("[\\w.-]+|\\[?[\\p{XDigit}.]*(:[\\p{XDigit}.]*){2,}]?");

  private PassiveWiring() {}

  public static ServicePlan plan(Configuration configuration) {
    PassiveConfig config = configuration.get(PassiveConfig.class);
    Duration second = Duration.ofSeconds(1);
    return new ServicePlan(
        name(configuration, "passive.host", config.host()),
        name(configuration, "passive.node-service", config.nodeService()),
        configuration.atLeast("passive.interval", config.interval(), second),
        configuration.atLeast("passive.host-interval", config.hostInterval(), second),
        local(configuration, config.local()),
        config.extraChecks().orElse(List.of()).stream()
            .map(name -> extraCheck(configuration, name))
            .distinct()
            .toList());
  }

  private static FabricCheck extraCheck(Configuration configuration, String name) {
    return FabricCheck.sentOnRequest().stream()
        .filter(check -> check.label().equalsIgnoreCase(name.strip()))
        .findFirst()
        .orElseThrow(
            () ->
                configuration.bad(
                    "passive.extra-checks",
                    "expected some of "
                        + Text.and(
                            FabricCheck.sentOnRequest().stream().map(FabricCheck::label).toList(),
                            Integer.MAX_VALUE)
                        + ", with commas between"));
  }

  private static LocalCheck.@Nullable Demands local(
      Configuration configuration, PassiveConfig.Local local) {
    int rate =
        configuration.within("passive.local.min-rate", local.minRate().orElse(1), 1, 100_000);
    int active =
        configuration.within("passive.local.min-active", local.minActive().orElse(0), 0, 9999);
    return local.enabled().orElse(configuration.get(LocalConfig.class).localOnly())
        ? new LocalCheck.Demands(
            local.minRate().isPresent() ? BigDecimal.valueOf(rate) : null,
            local.minActive().isPresent() ? active : null,
            local.ethernet())
        : null;
  }

  /** Checks the settings, and returns what starts to send results if there is any receiver. */
  public static Function<Fabrics, Optional<PassiveResults>> prepare(Configuration configuration) {
    ServicePlan plan = plan(configuration);
    List<Receiver> receivers = receivers(configuration);
    boolean eachHost = configuration.get(PassiveConfig.class).eachHost();
    return fabrics ->
        receivers.isEmpty()
            ? Optional.empty()
            : Optional.of(new PassiveResults(fabrics, plan, eachHost, receivers));
  }

  static List<Receiver> receivers(Configuration configuration) {
    PassiveConfig config = configuration.get(PassiveConfig.class);
    NscaCipher cipher =
        configuration.checked(
            "passive.nsca.cipher", () -> NscaCipher.parse(config.nsca().cipher()));
    List<Receiver> receivers = new ArrayList<>();
    config
        .nsca()
        .host()
        .ifPresent(host -> receivers.add(nsca(configuration, config.nsca(), host, cipher)));
    config
        .icinga()
        .url()
        .ifPresent(url -> receivers.add(icinga(configuration, config.icinga(), url)));
    return receivers;
  }

  private static Receiver nsca(
      Configuration configuration, PassiveConfig.Nsca nsca, String host, NscaCipher cipher) {
    if (!HOST_OR_ADDRESS.matcher(host).matches()) {
      throw configuration.bad(
          "passive.nsca.host", "expected a name or an address; a port goes in passive.nsca.port");
    }
    int port = configuration.within("passive.nsca.port", nsca.port(), 1, 65_535);
    String key = "passive.nsca.password-file";
    String password =
        nsca.passwordFile().map(file -> configuration.contentOf(key, file)).orElse("");
    return configuration.checked(
        key,
        () ->
            new NscaReceiver(host, port, cipher, password, nsca.largePackets(), nsca.longOutput()));
  }

  private static Receiver icinga(
      Configuration configuration, PassiveConfig.Icinga icinga, String url) {
    String loginKey = "passive.icinga.login-file";
    String login =
        icinga
            .loginFile()
            .map(file -> configuration.checked(loginKey, () -> ClientFiles.login(file)))
            .orElseThrow(
                () ->
                    configuration.bad(
                        loginKey, "Icinga needs a file with an ApiUser's NAME:PASSWORD"));
    SSLSocketFactory trust =
        icinga
            .caFile()
            .map(
                file ->
                    configuration.checked(
                        "passive.icinga.ca-file", () -> ClientFiles.trusting(file)))
            .orElse(null);
    return configuration.checked(
        "passive.icinga.url", () -> new IcingaReceiver(URI.create(url), login, trust));
  }

  private static String name(Configuration configuration, String key, String name) {
    if (!ServicePlan.NAME.matcher(name).matches()) {
      throw configuration.bad(key, "expected a name of up to 63 letters, digits and ._-");
    }
    return name;
  }
}
