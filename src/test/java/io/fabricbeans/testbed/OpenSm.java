package io.fabricbeans.testbed;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** A real OpenSM on one node of an {@link Ibsim} fabric. */
public final class OpenSm implements AutoCloseable {
  private final ProcessBuilder command;
  private final Path folder;
  private Child process;

  OpenSm(ProcessBuilder command, Path folder) {
    this.command = command;
    this.folder = folder;
    start();
  }

  private void start() {
    int before = logText().length();
    process = new Child(command, folder.resolve("opensm.out"));
    process.awaitThat(
        "the subnet was up",
        () ->
            logText().indexOf("SUBNET UP", before) >= 0
                || process.output().contains("Entering STANDBY state"));
  }

  /** The log, which is flushed at every line. */
  public Path log() {
    return folder.resolve("opensm.log");
  }

  public long pid() {
    return process.pid();
  }

  public String logText() {
    return Child.textOf(log());
  }

  /** Has it let go of a log that was renamed, as logrotate does. */
  public void reopenLog() {
    process.signal("USR1");
    process.awaitThat("it had reopened its log", () -> process.hasOpen(log()));
  }

  /** Has it discover and route the fabric anew, and waits for that. */
  public void sweep() {
    int before = logText().length();
    process.signal("HUP");
    process.awaitThat("the subnet was up", () -> logText().indexOf("SUBNET UP", before) >= 0);
  }

  /** Kills it if it runs, and starts it again with the same log and the same LIDs. */
  public void restart() {
    close();
    start();
  }

  /** The same, with one more line in its settings. */
  public void restartWith(String setting) throws IOException {
    Files.writeString(folder.resolve("opensm.conf"), setting + "\n", StandardOpenOption.APPEND);
    restart();
  }

  /** Kills it, as a crash would. */
  @Override
  public void close() {
    process.close();
  }
}
