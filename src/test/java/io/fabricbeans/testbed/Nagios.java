package io.fabricbeans.testbed;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;

/** Debian's Nagios 4, with its sample templates, our commands and the given objects. */
public final class Nagios implements AutoCloseable {
  private final Path folder;
  private final Child process;

  /** Fails unless Nagios accepts the objects. */
  public Nagios(Path folder, String objects) throws IOException {
    this.folder = Files.createDirectories(folder);
    DebianPackages packages = DebianPackages.group("monitoring");
    Path checks = Path.of("nagios-checks").toAbsolutePath();
    Files.writeString(folder.resolve("objects.cfg"), objects);
    Files.writeString(folder.resolve("resource.cfg"), "$USER1$=" + checks + "\n");
    Path settings =
        Files.writeString(
            folder.resolve("nagios.cfg"),
            """
            cfg_file=%2$s/templates.cfg
            cfg_file=%2$s/timeperiods.cfg
            cfg_file=%2$s/contacts.cfg
            cfg_file=%2$s/commands.cfg
            cfg_file=%3$s/nagios-commands.cfg
            cfg_file=%1$s/objects.cfg
            resource_file=%1$s/resource.cfg
            log_file=%1$s/nagios.log
            log_archive_path=%1$s
            object_cache_file=%1$s/objects.cache
            status_file=%1$s/status.dat
            command_file=%1$s/nagios.cmd
            query_socket=%1$s/nagios.qh
            lock_file=%1$s/nagios.lock
            temp_file=%1$s/nagios.tmp
            temp_path=%1$s
            check_result_path=%1$s
            debug_file=%1$s/nagios.debug
            nagios_user=%4$s
            nagios_group=%5$s
            illegal_macro_output_chars=`~$&|'"<>
            check_for_updates=0
            enable_notifications=0
            use_syslog=0
            retain_state_information=0
            check_workers=2
            check_external_commands=1
            log_passive_checks=1
            log_service_retries=1
            service_freshness_check_interval=1
            additional_freshness_latency=0
            """
                .formatted(
                    folder,
                    packages.root().resolve("etc/nagios4/objects"),
                    checks,
                    Files.getAttribute(folder, "unix:uid"),
                    Files.getAttribute(folder, "unix:gid")));
    try (Child verify =
        new Child(
            packages.command("nagios4", "-v", settings.toString()), folder.resolve("verify.out"))) {
      assertThat(verify.awaitExit()).as(verify::output).isZero();
    }
    process =
        new Child(packages.command("nagios4", settings.toString()), folder.resolve("nagios.out"));
    process.awaitThat("it took commands", () -> log().contains("launched command file worker"));
  }

  /** Starts Debian's nsca on loopback. It writes what it receives to {@code commands}. */
  public static Child startNsca(Path commands, int port, int cipher, String password, String mode)
      throws IOException {
    Path settings =
        Files.writeString(
            commands.resolveSibling("nsca.cfg"),
            """
            server_address=127.0.0.1
            server_port=%d
            command_file=%s
            append_to_file=1
            decryption_method=%d
            password=%s
            """
                .formatted(port, commands, cipher, password));
    Child nsca =
        new Child(
            DebianPackages.group("monitoring")
                .command("nsca", "-f", "-c", settings.toString(), mode),
            commands.resolveSibling("nsca.out"));
    String listening = ":%04X 00000000:0000 0A".formatted(port);
    nsca.awaitThat("it listened", () -> Child.textOf(Path.of("/proc/net/tcp")).contains(listening));
    return nsca;
  }

  public Path commandFile() {
    return folder.resolve("nagios.cmd");
  }

  public String log() {
    return Child.textOf(folder.resolve("nagios.log"));
  }

  /** Has Nagios run a service's active check now. */
  public void check(String host, String service) throws IOException {
    long now = Instant.now().getEpochSecond();
    Files.writeString(
        commandFile(), "[%d] SCHEDULE_FORCED_SVC_CHECK;%s;%s;%1$d\n".formatted(now, host, service));
  }

  /** The service's last change of state, as {@code STATE;TYPE;ATTEMPT;OUTPUT}, or "". */
  public String alert(String host, String service) {
    List<String> alerts = logged("SERVICE ALERT: ", host, service);
    return alerts.isEmpty() ? "" : alerts.get(alerts.size() - 1);
  }

  /** Every passive result for the service, as {@code CODE;OUTPUT}. */
  public List<String> passiveResults(String host, String service) {
    return logged("EXTERNAL COMMAND: PROCESS_SERVICE_CHECK_RESULT;", host, service);
  }

  private List<String> logged(String type, String host, String service) {
    String start = "] " + type + host + ";" + service + ";";
    String log = log();
    // Nagios may be in the middle of a line.
    return log.substring(0, log.lastIndexOf('\n') + 1)
        .lines()
        .filter(line -> line.contains(start))
        .map(line -> line.substring(line.indexOf(start) + start.length()))
        .toList();
  }

  @Override
  public void close() {
    process.close();
  }
}
