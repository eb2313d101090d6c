package io.fabricbeans.app.settings;

import io.fabricbeans.model.Durations;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;

/** Converters that are stricter than MicroProfile's, which reads a misspelt "true" as false. */
final class Values {

  private Values() {}

  static boolean flag(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "true", "yes", "on", "1" -> true;
      case "false", "no", "off", "0" -> false;
      default -> throw new IllegalArgumentException("expected true or false");
    };
  }

  static Duration duration(String text) {
    return Durations.parse(text)
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "expected a whole number and a unit: 500ms, 30s, 5m, 1h, 7d"));
  }

  /** No shell has expanded a tilde in a file, or after {@code --set KEY=}. */
  static Path path(String text) {
    return text.startsWith("~/")
        ? Path.of(System.getProperty("user.home"), text.substring(2))
        : Path.of(text);
  }
}
