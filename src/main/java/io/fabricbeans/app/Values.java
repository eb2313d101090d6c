package io.fabricbeans.app;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Converters that are stricter than MicroProfile's, which reads a misspelt "true" as false. */
final class Values {
  private static final Pattern DURATION = Pattern.compile("(?i)(\\d{1,6}) ?(ms|s|m|h|d)");

  private static final Pattern ISO_DURATION =
      Pattern.compile("(?i)PT(?=.)(\\d{1,6}H)?(\\d{1,6}M)?(\\d{1,6}(\\.\\d{1,3})?S)?");

  private Values() {}

  static boolean flag(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "true", "yes", "on", "1" -> true;
      case "false", "no", "off", "0" -> false;
      default -> throw new IllegalArgumentException("expected true or false");
    };
  }

  static Duration duration(String text) {
    Matcher simple = DURATION.matcher(text);
    if (simple.matches()) {
      long amount = Long.parseLong(simple.group(1));
      return switch (simple.group(2).toLowerCase(Locale.ROOT)) {
        case "ms" -> Duration.ofMillis(amount);
        case "s" -> Duration.ofSeconds(amount);
        case "m" -> Duration.ofMinutes(amount);
        case "h" -> Duration.ofHours(amount);
        default -> Duration.ofDays(amount);
      };
    }
    if (text.equals("0")) {
      return Duration.ZERO;
    }
    if (ISO_DURATION.matcher(text).matches()) {
      return Duration.parse(text);
    }
    throw new IllegalArgumentException(
        "expected a whole number and a unit: 500ms, 30s, 5m, 1h, 7d");
  }

  /** No shell has expanded a tilde in a file, or after {@code --set KEY=}. */
  static Path path(String text) {
    return text.startsWith("~/")
        ? Path.of(System.getProperty("user.home"), text.substring(2))
        : Path.of(text);
  }
}
