package io.fabricbeans.product;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** One run of the packaged command or of the check script, as a user would start it. */
public final class Run {
  public static final Path LAUNCHER = Path.of("bin/fabricbeans").toAbsolutePath();
  public static final Path CHECK_FABRIC = Path.of("nagios-checks/check_fabric").toAbsolutePath();

  /** Tests want a quick start more than a fast daemon. */
  private static final String QUICK_JVM = "-XX:TieredStopAtLevel=1";

  public record Result(int exit, String out, String err) {
    public String firstLine() {
      return out.lines().findFirst().orElse("");
    }
  }

  private final ProcessBuilder builder;
  private String input = "";

  private Run(Path program, String... arguments) {
    builder = new ProcessBuilder(program.toString());
    builder.command().addAll(List.of(arguments));
    builder.environment().keySet().removeIf(name -> name.matches("FABRICBEANS_.*|STATE_DIRECTORY"));
    builder.environment().put("FABRICBEANS_JAVA_OPTS", QUICK_JVM);
    builder
        .environment()
        .put("XDG_STATE_HOME", Path.of("target/state").toAbsolutePath().toString());
    builder
        .environment()
        .put("XDG_CACHE_HOME", Path.of("target/cache").toAbsolutePath().toString());
  }

  public static Run fabricbeans(String... arguments) {
    return new Run(LAUNCHER, arguments);
  }

  public static Run checkFabric(String... arguments) {
    return new Run(CHECK_FABRIC, arguments);
  }

  public static Run program(Path program, String... arguments) {
    return new Run(program, arguments);
  }

  public Run with(String... arguments) {
    builder.command().addAll(List.of(arguments));
    return this;
  }

  public Run environment(Map<String, String> variables) {
    builder.environment().putAll(variables);
    return this;
  }

  public Run in(Path directory) {
    builder.directory(directory.toFile());
    return this;
  }

  public Run input(String text) {
    input = text;
    return this;
  }

  /** Runs it to its end. */
  public Result finish() {
    try {
      Path out = Files.createTempFile("fabricbeans", ".out");
      Path err = Files.createTempFile("fabricbeans", ".err");
      Process process = builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
      try {
        try (OutputStream stdin = process.getOutputStream()) {
          stdin.write(input.getBytes(StandardCharsets.UTF_8));
        }
        if (!process.waitFor(3, TimeUnit.MINUTES)) {
          throw new AssertionError(builder.command() + " did not end: " + text(out) + text(err));
        }
        return new Result(process.exitValue(), text(out), text(err));
      } finally {
        process.destroyForcibly();
        Files.delete(out);
        Files.delete(err);
      }
    } catch (IOException | InterruptedException e) {
      throw new AssertionError(builder.command() + " did not run", e);
    }
  }

  Process start(Path log) throws IOException {
    return builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
  }

  static String text(Path file) throws IOException {
    return new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
  }
}
