package io.fabricbeans.testbed;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** A process that a test started. It ends when it is closed, or else with the test's JVM. */
public final class Child implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(4);

  private final String name;
  private final Process process;
  private final Path output;
  private final Thread reaper = new Thread(this::kill);

  /** Starts the command, with both its outputs going to a file. */
  public Child(ProcessBuilder command, Path output) {
    this.name = Path.of(command.command().get(0)).getFileName().toString();
    this.output = output;
    try {
      this.process = command.redirectErrorStream(true).redirectOutput(output.toFile()).start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Runtime.getRuntime().addShutdownHook(reaper);
  }

  /** What a file holds so far; nothing if it does not exist yet. */
  public static String textOf(Path file) {
    try {
      return Files.exists(file) ? new String(Files.readAllBytes(file), StandardCharsets.UTF_8) : "";
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public String output() {
    return textOf(output);
  }

  public void typeLine(String line) {
    try {
      OutputStream input = process.getOutputStream();
      input.write((line + "\n").getBytes(StandardCharsets.UTF_8));
      input.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Waits for a condition, and fails at once, showing the output, if the process ends first. */
  public void awaitThat(String what, BooleanSupplier condition) {
    await(name + ": " + what)
        .atMost(PATIENCE)
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(10))
        .pollInSameThread()
        .until(() -> !process.isAlive() || condition.getAsBoolean());
    if (!condition.getAsBoolean()) {
      throw new AssertionError(name + " ended before " + what + ":\n" + output());
    }
  }

  long pid() {
    return process.pid();
  }

  void signal(String signal) {
    try {
      new ProcessBuilder("sh", "-c", "kill -" + signal + " " + process.pid())
          .start()
          .onExit()
          .join();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  boolean hasOpen(Path file) {
    try (Stream<Path> descriptors = Files.list(Path.of("/proc/" + process.pid() + "/fd"))) {
      for (Path descriptor : descriptors.toList()) {
        if (Files.isSameFile(descriptor, file)) {
          return true;
        }
      }
      return false;
    } catch (IOException closedMeanwhile) {
      return false;
    }
  }

  /** Waits for the end, and gives the exit code. */
  public int awaitExit() {
    awaitThat("its exit", () -> !process.isAlive());
    return process.exitValue();
  }

  private void kill() {
    List<ProcessHandle> descendants = process.descendants().toList();
    process.destroyForcibly().onExit().join();
    descendants.forEach(ProcessHandle::destroyForcibly);
  }

  /** Kills the process and its own children, as a crash would. */
  @Override
  public void close() {
    kill();
    Runtime.getRuntime().removeShutdownHook(reaper);
  }
}
