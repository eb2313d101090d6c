package io.fabricbeans.testbed;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Assumptions;

/** The libraries in {@code src/test/c}, each compiled when first needed. */
public final class Preload {
  private static final Map<String, Path> BUILT = new HashMap<>();

  private Preload() {}

  /** Skips the calling test if there is no C compiler. */
  public static synchronized Path library(String name) throws IOException {
    if (!BUILT.containsKey(name)) {
      // Another JVM of the same run may have its own copy loaded.
      String own = "target/" + name + "-" + ProcessHandle.current().pid();
      Path built = Path.of(own + ".so").toAbsolutePath();
      ProcessBuilder compile =
          new ProcessBuilder(
              "cc",
              "-O2",
              "-shared",
              "-fPIC",
              "-o",
              built.toString(),
              "src/test/c/" + name + ".c",
              "-ldl");
      try (Child compiler = new Child(compile, Path.of(own + ".out"))) {
        assertThat(compiler.awaitExit()).as(compiler::output).isZero();
      } catch (UncheckedIOException noCompiler) {
        assertThat(System.getenv("CI")).as("cc is missing").isNotEqualTo("true");
        System.err.println("SKIPPED: " + name + ".c needs a C compiler, cc");
        Assumptions.abort("cc is missing");
      }
      BUILT.put(name, built);
    }
    return BUILT.get(name);
  }
}
