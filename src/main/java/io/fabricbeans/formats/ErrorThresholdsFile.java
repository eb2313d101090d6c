package io.fabricbeans.formats;

import io.fabricbeans.model.Counter;
import java.nio.file.Path;
import java.util.Collections;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The {@code error_thresholds} file of infiniband-diags: {@code Counter=number} on each line. */
public final class ErrorThresholdsFile {
  private static final int MAX_MEBIBYTES = 1;
  private static final Pattern ENTRY =
      Pattern.compile("(\\w++)\\s*+=\\s*+(0[xX]\\p{XDigit}{1,15}|\\d{1,18})\\s*+(?:#.*)?");

  private ErrorThresholdsFile() {}

  /** Reads the thresholds that a file of up to 1 MiB sets. Other counters are absent. */
  public static Map<Counter, Long> read(Path file) throws FormatException {
    Map<Counter, Long> thresholds = new EnumMap<>(Counter.class);
    Line.forEach(
        file,
        MAX_MEBIBYTES,
        line -> {
          if (!line.isComment()) {
            add(line, thresholds);
          }
        });
    return Collections.unmodifiableMap(thresholds);
  }

  private static void add(Line line, Map<Counter, Long> thresholds) throws FormatException {
    Matcher entry = ENTRY.matcher(line.text());
    if (!entry.matches()) {
      throw line.expected("a counter and a whole number, as in SymbolErrorCounter=10");
    }
    String name = entry.group(1);
    Counter counter =
        Counter.parse(name)
            .filter(each -> each.kind() == Counter.Kind.ERROR || each.kind() == Counter.Kind.WAIT)
            .orElseThrow(() -> line.error(name + " is not one of perfquery's error counters"));
    String number = entry.group(2).toLowerCase(Locale.ROOT);
    long value = number.startsWith("0x") ? Long.decode(number) : Long.parseLong(number);
    Long earlier = thresholds.putIfAbsent(counter, value);
    if (earlier != null && earlier != value) {
      throw line.error(counter.label() + " is already set to " + earlier);
    }
  }
}
