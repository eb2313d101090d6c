package io.fabricbeans.formats.ibdiagnet;

import static java.util.Objects.requireNonNullElse;

import io.fabricbeans.formats.FormatException;
import io.fabricbeans.formats.Line;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Values by name: a row of a table, or a cable's paragraph. A name's case, spaces and underscores
 * do not count.
 */
record Cells(Line line, Map<String, Integer> columns, List<String> values) {
  private static final Set<String> NO_VALUE = Set.of("", "n/a", "na", "-1", "0xfffffffffffffffe");
  private static final Pattern FIGURE = Pattern.compile("(-?\\d{1,12}(?:\\.\\d+)?)\\s*[a-zA-Z]*");

  /** The form in which the other methods take a name. */
  static String key(String name) {
    return name.toLowerCase(Locale.ROOT).replace("_", "").replace(" ", "");
  }

  /** The first of these columns that has a value, on one line; null if none has. */
  @Nullable String text(String... keys) {
    for (String key : keys) {
      String value = raw(key).strip();
      if (!NO_VALUE.contains(value.toLowerCase(Locale.ROOT))) {
        return Text.oneLine(value);
      }
    }
    return null;
  }

  /** As it is written; empty if the column is absent. */
  String raw(String key) {
    Integer index = columns.get(key);
    return index == null || index >= values.size() ? "" : values.get(index);
  }

  /** An unsigned number, decimal or hexadecimal; null if there is no value. */
  @Nullable Long number(String... keys) throws FormatException {
    String text = text(keys);
    if (text == null) {
      return null;
    }
    try {
      return text.regionMatches(true, 0, "0x", 0, 2)
          ? Long.parseUnsignedLong(text.substring(2), 16)
          : Long.parseUnsignedLong(text);
    } catch (NumberFormatException e) {
      // The value is not shown: in a line whose columns have slipped, it could be a key.
      throw line.error("the column '" + keys[0] + "' holds no number");
    }
  }

  long required(String... keys) throws FormatException {
    Long number = number(keys);
    if (number == null) {
      throw line.error("the column '" + keys[0] + "' is missing or has no value");
    }
    return number;
  }

  /** A number from 0 to {@code most}, and 0 if there is no value. */
  int upTo(int most, String... keys) throws FormatException {
    long number = requireNonNullElse(number(keys), 0L);
    if (number < 0 || number > most) {
      throw line.error("the column '" + keys[0] + "' must be from 0 to " + most);
    }
    return (int) number;
  }

  /**
   * A measurement without its unit, as of {@code 58C} or {@code 2 m}; null if it is anything else.
   */
  @Nullable Double figure(String... keys) {
    Matcher matcher = FIGURE.matcher(requireNonNullElse(text(keys), ""));
    return matcher.matches() ? Double.valueOf(matcher.group(1)) : null;
  }

  Guid node() throws FormatException {
    return new Guid(required("nodeguid"));
  }

  PortId port() throws FormatException {
    return port("nodeguid", "portnum", "portnumber");
  }

  PortId port(String guidKey, String... numberKeys) throws FormatException {
    required(numberKeys);
    return new PortId(new Guid(required(guidKey)), upTo(255, numberKeys));
  }
}
