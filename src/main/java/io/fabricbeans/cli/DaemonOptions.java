package io.fabricbeans.cli;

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
      description = "The daemon's host.")
  private @Nullable String host;

  @Option(
      names = {"-p", "--port"},
      paramLabel = "PORT",
      description = "Its HTTP port.")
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
      description = "A file that holds NAME:PASSWORD.")
  private @Nullable Path loginFile;

  @Option(
      names = {"-u", "--user"},
      paramLabel = "NAME",
      description = "Log in as NAME, with a password from a prompt or standard input.")
  private @Nullable String user;

  @Mixin private SettingsOptions settings = new SettingsOptions();

  DaemonClient connect() throws IOException {
    ServerConfig local = configuration().get(ServerConfig.class);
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

  /** Whether the user has said where the daemon is. */
  boolean named() {
    return host != null || port != null;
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
