package io.fabricbeans.outputs.nagios;

import io.fabricbeans.health.Limits;
import io.fabricbeans.health.Range;
import java.math.BigDecimal;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The options of one run of a check. They travel as a URL query string that uses the plugin's long
 * option names. An empty value is the same as none, as when a Nagios macro is unset.
 */
final class CheckOptions {

  private static final int LONGEST = 8192;
  private static final Map<String, String> ALIASES =
      Map.of("w", "warning", "c", "critical", "v", "verbose");

  /** Those that every check takes. */
  static final Set<String> COMMON =
      Set.of(
          "fabric",
          "warning",
          "critical",
          "verbose",
          "ignore-silences",
          "max-bytes",
          "max-line-bytes");

  /** Those that need no value. */
  private static final Set<String> FLAGS = Set.of("verbose", "ignore-silences", "ethernet");

  private final Map<String, String> values;

  private CheckOptions(Map<String, String> values) {
    this.values = values;
  }

  /**
   * Throws an IllegalArgumentException that names the bad option. One of {@code ofAnyCheck} that
   * this check does not take is refused, not ignored.
   */
  static CheckOptions parse(String query, Check check, Set<String> ofAnyCheck) {
    if (query.length() > LONGEST) {
      throw new IllegalArgumentException("the options are longer than " + LONGEST + " characters");
    }
    Map<String, String> values = new HashMap<>();
    for (String pair : query.strip().split("&", -1)) {
      String[] parts = pair.split("=", 2);
      String key = ALIASES.getOrDefault(parts[0], parts[0]);
      if (!key.isEmpty() && !COMMON.contains(key) && !ofAnyCheck.contains(key)) {
        throw new IllegalArgumentException("unknown option '" + key + "'");
      }
      String value = parts.length == 2 ? decode(key, parts[1]) : FLAGS.contains(key) ? "1" : "";
      if (!value.isBlank()) {
        if (ofAnyCheck.contains(key) && !check.options().contains(key)) {
          throw new IllegalArgumentException(
              "--" + key + " does not apply to the " + check.name() + " check");
        }
        values.put(key, value);
      }
    }
    return new CheckOptions(values);
  }

  private static String decode(String key, String encoded) {
    try {
      return URLDecoder.decode(encoded, StandardCharsets.UTF_8);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("--" + key + " is not URL-encoded properly", e);
    }
  }

  @Nullable String text(String key) {
    return values.get(key);
  }

  String required(String key) {
    String value = values.get(key);
    if (value == null) {
      throw new IllegalArgumentException("this check needs --" + key);
    }
    return value;
  }

  @Nullable Integer number(String key, int least, int most) {
    String value = values.get(key);
    if (value == null) {
      return null;
    }
    int number = value.strip().matches("\\d{1,9}") ? Integer.parseInt(value.strip()) : -1;
    if (number < least || number > most) {
      throw new IllegalArgumentException(
          "--"
              + key
              + " must be a whole number from "
              + least
              + " to "
              + most
              + ", not '"
              + value
              + "'");
    }
    return number;
  }

  @Nullable BigDecimal gbps(String key) {
    String value = values.get(key);
    if (value != null && !value.strip().matches("\\d{1,5}(\\.\\d{1,3})?")) {
      throw new IllegalArgumentException(
          "--" + key + " must be a number of Gb/s, such as 100, not '" + value + "'");
    }
    return value == null ? null : new BigDecimal(value.strip());
  }

  Limits limits() {
    return new Limits(range("warning"), range("critical"));
  }

  PluginText.Size size() {
    return new PluginText.Size(
        Objects.requireNonNullElse(
            number("max-line-bytes", 100, 1_000_000), PluginText.Size.DEFAULT.firstLineBytes()),
        Objects.requireNonNullElse(
            number("max-bytes", 100, 10_000_000), PluginText.Size.DEFAULT.totalBytes()));
  }

  boolean verbose() {
    return flag("verbose");
  }

  boolean ignoresSilences() {
    return flag("ignore-silences");
  }

  boolean flag(String key) {
    return !Set.of("0", "false", "no", "off")
        .contains(values.getOrDefault(key, "0").strip().toLowerCase(Locale.ROOT));
  }

  private @Nullable Range range(String key) {
    String value = values.get(key);
    return value == null ? null : Range.parse(value);
  }
}
