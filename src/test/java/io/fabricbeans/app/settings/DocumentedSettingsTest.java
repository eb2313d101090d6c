package io.fabricbeans.app.settings;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DocumentedSettingsTest {
  private static final Path SAMPLE = Path.of("config/fabricbeans.properties");

  private final List<String> keys =
      new Keys(Configuration.SETTINGS)
          .all().stream().map(key -> key.replaceFirst("\\*.*", "")).toList();

  @Test
  void theManualAndTheSampleHaveEveryKey() throws IOException {
    String manual = Files.readString(Path.of("docs/configuration.md"));
    String sample = Files.readString(SAMPLE);

    assertThat(keys).isNotEmpty();
    assertThat(keys.stream().filter(key -> !sample.contains("#" + key)))
        .as("not in " + SAMPLE)
        .isEmpty();
    assertThat(keys.stream().filter(key -> !manual.contains(key.replace(Assignment.PREFIX, "`"))))
        .as("not in docs/configuration.md")
        .isEmpty();
  }

  @Test
  void theSampleLoadsWithEveryLineSwitchedOn(@TempDir Path directory) throws IOException {
    String everything = Files.readString(SAMPLE).replace("#fabricbeans.", "fabricbeans.");
    Path file = Files.writeString(directory.resolve("all.properties"), everything);

    assertThat(Configuration.load(file, Map.of(), List.of()).isSet("http.port")).isTrue();
  }
}
