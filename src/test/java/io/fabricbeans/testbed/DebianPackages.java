package io.fabricbeans.testbed;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/** A group of packages that {@code bin/test} unpacked, as listed in {@code src/test/debian}. */
public final class DebianPackages {
  private final Path root;

  private DebianPackages(Path root) {
    this.root = root;
  }

  /** The group. If it is not unpacked, the calling test is skipped, or under CI=true fails. */
  public static DebianPackages group(String name) {
    Path root = cache().resolve(name);
    if (!Files.exists(root.resolve("packages"))) {
      String reason = "the " + name + " packages are not in " + root + ": run bin/test";
      if ("true".equals(System.getenv("CI"))) {
        throw new AssertionError(reason);
      }
      System.err.println("SKIPPED: " + reason);
      Assumptions.abort(reason);
    }
    return new DebianPackages(root);
  }

  /** Where {@code bin/test} keeps what it fetches. */
  public static Path cache() {
    return variable("FABRICBEANS_TEST_CACHE")
        .orElseGet(
            () ->
                variable("XDG_CACHE_HOME")
                    .orElseGet(() -> variable("HOME").orElseThrow().resolve(".cache"))
                    .resolve("fabricbeans/debian"))
        .toAbsolutePath();
  }

  private static Optional<Path> variable(String name) {
    return Optional.ofNullable(System.getenv(name)).filter(value -> !value.isEmpty()).map(Path::of);
  }

  /** What stands for "/" in the packages' paths. */
  public Path root() {
    return root;
  }

  /** The unpacked program of this name, never an installed one. */
  public Path program(String name) {
    return Stream.of("usr/bin", "usr/sbin", "bin", "sbin")
        .map(folder -> root.resolve(folder).resolve(name))
        .filter(Files::isExecutable)
        .findFirst()
        .orElseThrow(() -> new AssertionError("no program " + name + " in " + root));
  }

  /** An unpacked file by its path within the architecture's library folder. */
  public Path library(String path) {
    return libraryFolders().stream()
        .map(folder -> folder.resolve(path))
        .filter(Files::exists)
        .findFirst()
        .orElseThrow(() -> new AssertionError("no library " + path + " in " + root));
  }

  /** The unpacked Python, or the machine's own, which as a dependency is then not unpacked. */
  public Path python() {
    Path unpacked = root.resolve("usr/bin/python3");
    return Files.exists(unpacked) ? unpacked : Path.of("/usr/bin/python3");
  }

  /** The variables that make a process prefer the unpacked libraries. */
  public Map<String, String> environment() {
    return Map.of(
        "LD_LIBRARY_PATH",
        libraryFolders().stream().map(Path::toString).collect(Collectors.joining(":")));
  }

  /** A command for an unpacked program, by name or by absolute path, with that environment. */
  public ProcessBuilder command(String program, String... arguments) {
    ProcessBuilder command =
        new ProcessBuilder(program.startsWith("/") ? program : program(program).toString());
    command.command().addAll(List.of(arguments));
    command.environment().putAll(environment());
    return command;
  }

  private List<Path> libraryFolders() {
    List<Path> folders = new ArrayList<>();
    for (Path lib : List.of(root.resolve("usr/lib"), root.resolve("lib"))) {
      if (Files.isDirectory(lib)) {
        try (Stream<Path> children = Files.list(lib)) {
          children
              .filter(child -> child.getFileName().toString().contains("-linux-"))
              .forEach(folders::add);
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
        folders.add(lib);
      }
    }
    return folders;
  }
}
