package io.fabricbeans.nagios;

import io.fabricbeans.health.Limits;
import io.fabricbeans.health.Range;
import java.math.BigDecimal;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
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
  private static final Set<String> KNOWN =
      Set.of(
          "fabric",
          "warning",
          "critical",
          "verbose",
          "node",
          "node-port",
          "min-rate",
          "min-active",
          "mbean",
          "attribute",
          "max-bytes",
          "max-line-bytes");

  private final Map<String, String> values;

  private CheckOptions(Map<String, String> values) {
    this.values = values;
  }

  /** Throws an IllegalArgumentException that names the bad option. */
  static CheckOptions parse(String query) {
    if (query.length() > LONGEST) {
      throw new IllegalArgumentException("the options are longer than " + LONGEST + " characters");
    }
    Map<String, String> values = new HashMap<>();
    for (String pair : query.strip().split("&", -1)) {
      String[] parts = pair.split("=", 2);
      String key = ALIASES.getOrDefault(parts[0], parts[0]);
      if (!key.isEmpty() && !KNOWN.contains(key)) {
        throw new IllegalArgumentException("unknown option '" + key + "'");
      }
      String value = parts.length == 2 ? decode(key, parts[1]) : key.equals("verbose") ? "1" : "";
      if (!value.isBlank()) {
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
    return values.containsKey("verbose") && !values.get("verbose").equals("0");
  }

  /** Refuses the options that would be silently ignored by a check that takes only {@code own}. */
  void refuseAllBut(String check, String... own) {
    for (String key :
        List.of("node", "node-port", "min-rate", "min-active", "mbean", "attribute")) {
      if (values.containsKey(key) && !List.of(own).contains(key)) {
        throw new IllegalArgumentException(
            "--" + key + " does not apply to the " + check + " check");
      }
    }
  }

  private @Nullable Range range(String key) {
    String value = values.get(key);
    return value == null ? null : Range.parse(value);
  }
}
