package io.fabricbeans.model;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The one way to write a duration, in settings and in commands alike. */
public final class Durations {
  private static final Pattern SYNTAX =
      Pattern.compile(
          "p?(?:(\\d{1,8})w)?(?:(\\d{1,9})d)?t?(?:(\\d{1,9})h)?(?:(\\d{1,9})m(?:in)?)?"
              + "(?:(\\d{1,9}(?:\\.\\d{1,3})?)s)?(?:(\\d{1,9})ms)?");
  private static final List<Duration> UNITS =
      List.of(
          Duration.ofDays(7),
          Duration.ofDays(1),
          Duration.ofHours(1),
          Duration.ofMinutes(1),
          Duration.ofSeconds(1),
          Duration.ofMillis(1));

  private Durations() {}

  /**
   * Reads {@code 500ms}, {@code 30s}, {@code 30min}, {@code 1d12h}, {@code 2w}, {@code 0} or ISO
   * 8601's {@code PT5M}.
   */
  public static Optional<Duration> parse(String text) {
    String plain = text.toLowerCase(Locale.ROOT).replaceAll("\\s", "");
    Matcher parts = SYNTAX.matcher(plain.equals("0") ? "0s" : plain);
    if (!parts.matches()) {
      return Optional.empty();
    }
    return IntStream.range(0, UNITS.size())
        .filter(unit -> parts.group(unit + 1) != null)
        .mapToObj(
            unit ->
                Duration.ofMillis(
                    new BigDecimal(parts.group(unit + 1))
                        .multiply(BigDecimal.valueOf(UNITS.get(unit).toMillis()))
                        .longValue()))
        .reduce(Duration::plus);
  }

  /** In its two largest units, such as {@code 1d12h} or {@code 45s}, which {@link #parse} reads. */
  public static String show(Duration duration) {
    long[] parts = {
      duration.toDays(), duration.toHoursPart(), duration.toMinutesPart(), duration.toSecondsPart()
    };
    int first = IntStream.range(0, 3).filter(unit -> parts[unit] > 0).findFirst().orElse(3);
    return parts[first]
        + "dhms".substring(first, first + 1)
        + (first < 3 && parts[first + 1] > 0
            ? parts[first + 1] + "dhms".substring(first + 1, first + 2)
            : "");
  }
}
