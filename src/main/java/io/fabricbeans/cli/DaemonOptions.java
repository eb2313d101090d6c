package io.fabricbeans.cli;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.app.settings.Configuration;
import io.fabricbeans.app.settings.ServerConfig;
import io.fabricbeans.app.settings.SetupException;
import io.fabricbeans.app.tls.ClientFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** How to reach a running daemon: by default, where this host's settings say that it listens. */
final class DaemonOptions {
  @Option(
      names = {"-H", "--hostname"},
      paramLabel = "HOST",
      description =
          "The daemon's host. By default, the command looks where this host's settings "
              + "say that the daemon listens.")
  private @Nullable String host;

  @Option(
      names = {"-p", "--port"},
      paramLabel = "PORT",
      description = "The daemon's HTTP port. The default is the setting http.port, or 8778.")
  private @Nullable Integer port;

  @Option(
      names = {"-S", "--tls"},
      description = "Use HTTPS.")
  private boolean tls;

  @Option(
      names = "--ca-file",
      paramLabel = "FILE",
      description = "Trust these PEM certificates instead of the system's. Implies --tls.")
  private @Nullable Path caFile;

  @Option(
      names = "--login-file",
      paramLabel = "FILE",
      description = "Log in with the NAME:PASSWORD in this file.")
  private @Nullable Path loginFile;

  @Option(
      names = {"-u", "--user"},
      paramLabel = "NAME",
      description =
          "Log in as NAME. Type the password at the prompt, or give it on standard input.")
  private @Nullable String user;

  @Option(
      names = "--snapshot",
      paramLabel = "PATH",
      description =
          "Answer from a file instead of a daemon: a snapshot, a folder or archive of "
              + "ibdiagnet's files, or the output of ibnetdiscover.")
  private @Nullable Path snapshot;

  @Mixin private SettingsOptions settings = new SettingsOptions();

  DaemonClient connect() throws IOException {
    ServerConfig local = settings.loadToConnect().get(ServerConfig.class);
    String name =
        host != null ? host : local.listen().replaceFirst("^(0\\.0\\.0\\.0|::)$", "localhost");
    Path trusted = trusted(local);
    return new DaemonClient(
        tls || trusted != null ? "https" : "http",
        name,
        port != null ? port : local.http().port(),
        trusted,
        login(),
        Duration.ofMinutes(10));
  }

  boolean namesDaemon() {
    return host != null || port != null || user != null || loginFile != null;
  }

  boolean givesSettings() {
    return settings.given();
  }

  boolean readsFile() {
    return snapshot != null;
  }

  /** The daemon's MBeans, or those of the file. */
  BeanClient beans() throws IOException {
    if (snapshot != null && (host != null || port != null)) {
      throw new SetupException("give --snapshot or a daemon's address, not both");
    }
    return snapshot == null ? connect() : file();
  }

  /** The MBeans of the file that {@code --snapshot} names. */
  BeanClient file() throws IOException {
    return SavedFabrics.client(requireNonNull(snapshot), configuration());
  }

  Configuration configuration() {
    return settings.load();
  }

  /** The certificates to trust, or null for the system's. */
  @Nullable Path trusted(ServerConfig local) {
    return caFile != null || host != null ? caFile : local.tls().certificateFile().orElse(null);
  }

  @Nullable Path loginFile() {
    return loginFile;
  }

  boolean asksForPassword() {
    return user != null;
  }

  private @Nullable String login() throws IOException {
    if (loginFile != null && user != null) {
      throw new SetupException("give --login-file or --user, not both");
    }
    if (loginFile == null) {
      return user == null ? null : user + ":" + Passwords.existing(user);
    }
    return ClientFiles.login(loginFile);
  }
}
