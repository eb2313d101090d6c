package io.fabricbeans.model;

import static java.util.Objects.requireNonNullElse;

import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A stretch of the past by the wall clock, and the one way to write its ends. */
public record TimeSpan(Instant from, Instant to) {
  /** Describes an operation's parameter. */
  public static final String FROM =
      "The start: so long ago, such as 2h, or 02:00, yesterday or an ISO 8601 date and time";

  /** Describes an operation's parameter. */
  public static final String TO = "The end, written like the start. Empty for now";

  private static final Pattern DAY_AND_TIME =
      Pattern.compile(
          "(?<day>today|yesterday|\\d{4}-\\d\\d-\\d\\d)?[t"
              + " ]?(?:(?<time>\\d?\\d:\\d\\d(?::\\d\\d(?:\\.\\d{1,9})?)?)"
              + " ?(?<offset>z|[+-]\\d\\d(?::?\\d\\d)?)?)?");

  public TimeSpan {
    if (to.isBefore(from)) {
      throw new IllegalArgumentException("the end, " + to + ", is before the start, " + from);
    }
  }

  /**
   * Reads both ends. A time of day alone is the latest such time. As an end it is instead the first
   * one after a start that names a day or time, as in 23:00 to 01:00. A day alone is its midnight.
   * An end that is empty or yet to come is now, and so is {@code Unknown}, which sacct prints for a
   * job that still runs. With only an end, the span takes in all that came before.
   *
   * @param zone of the times that name no offset
   * @throws IllegalArgumentException with a line for the user
   */
  public static TimeSpan parse(
      @Nullable String from, @Nullable String to, Instant now, ZoneId zone) {
    return between(requireNonNullElse(from, ""), requireNonNullElse(to, "").strip(), now, zone);
  }

  private static TimeSpan between(String from, String to, Instant now, ZoneId zone) {
    boolean onlyEnd = from.isBlank() && !to.isEmpty();
    Instant start = onlyEnd ? Instant.EPOCH : read(from, now.atZone(zone), null);
    if (start.isAfter(now)) {
      throw new IllegalArgumentException("the start, " + show(start, zone) + ", is in the future");
    }
    Instant end = now;
    if (!to.isEmpty() && !to.equalsIgnoreCase("unknown")) {
      Instant latest = read(to, now.atZone(zone), null);
      boolean fromNow = (onlyEnd || isRelative(from)) && latest.isAfter(start);
      // Reading the end from just before "latest" gives that time again, or the later of the two
      // times that share its reading when the clocks go back.
      end = read(to, now.atZone(zone), fromNow ? latest.minusNanos(1) : start);
    }
    if (end.isBefore(start)) {
      throw new IllegalArgumentException(
          "the end, " + show(end, zone) + ", is before the start, " + show(start, zone));
    }
    return new TimeSpan(start, end.isAfter(now) ? now : end);
  }

  /** Whether it is reckoned from now, as {@code 2h} is, and so means the same in every zone. */
  public static boolean isRelative(String time) {
    return ago(time).isPresent();
  }

  private static Optional<Duration> ago(String time) {
    String plain = time.strip().toLowerCase(Locale.ROOT).replaceAll("\\s+", " ");
    return Durations.parse(plain.equals("now") ? "0" : plain);
  }

  private static String show(Instant time, ZoneId zone) {
    return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(
        time.truncatedTo(ChronoUnit.SECONDS).atZone(zone));
  }

  public static TimeSpan ofMillis(long from, long to) {
    return new TimeSpan(Instant.ofEpochMilli(from), Instant.ofEpochMilli(to));
  }

  public TimeSpan shifted(Duration by) {
    return new TimeSpan(from.plus(by), to.plus(by));
  }

  /** Both ends count. */
  public boolean overlaps(TimeSpan other) {
    return !other.to.isBefore(from) && !other.from.isAfter(to);
  }

  /** The part that lies within the other, which has no length if none does. */
  public TimeSpan within(TimeSpan other) {
    return new TimeSpan(other.nearest(from), other.nearest(to));
  }

  /** What is left without these, which are in order of their starts. */
  public List<TimeSpan> without(List<TimeSpan> others) {
    List<TimeSpan> left = new ArrayList<>();
    Instant reached = from;
    for (TimeSpan other : others) {
      TimeSpan part = other.within(this);
      if (part.from.isAfter(reached)) {
        left.add(new TimeSpan(reached, part.from));
      }
      reached = part.to.isAfter(reached) ? part.to : reached;
    }
    if (to.isAfter(reached)) {
      left.add(new TimeSpan(reached, to));
    }
    return left;
  }

  private Instant nearest(Instant time) {
    return time.isBefore(from) ? from : time.isAfter(to) ? to : time;
  }

  public Duration length() {
    return Duration.between(from, to);
  }

  /** Both ends count. */
  public boolean contains(Instant time) {
    return !time.isBefore(from) && !time.isAfter(to);
  }

  /** {@code start} is null while the start itself is read. */
  private static Instant read(String text, ZonedDateTime now, @Nullable Instant start) {
    String plain = text.strip().toLowerCase(Locale.ROOT).replaceAll("\\s+", " ");
    Optional<Duration> ago = ago(text);
    if (ago.isPresent()) {
      Instant then = now.toInstant().minus(ago.get());
      return then.isBefore(Instant.EPOCH) ? Instant.EPOCH : then;
    }
    Matcher parts = DAY_AND_TIME.matcher(plain);
    if (!parts.matches() || (parts.group("day") == null && parts.group("time") == null)) {
      throw notATime(text);
    }
    try {
      return read(parts, now, start);
    } catch (DateTimeException e) {
      throw notATime(text);
    }
  }

  private static Instant read(Matcher parts, ZonedDateTime now, @Nullable Instant start) {
    String offset = parts.group("offset");
    ZoneId zone = offset == null ? now.getZone() : ZoneOffset.of(offset.toUpperCase(Locale.ROOT));
    String clock = parts.group("time");
    LocalTime time =
        clock == null ? LocalTime.MIDNIGHT : LocalTime.parse(clock.replaceFirst("^(?=\\d:)", "0"));
    LocalDate today = LocalDate.ofInstant(now.toInstant(), zone);
    String day = parts.group("day");
    if (day != null) {
      LocalDate date =
          switch (day) {
            case "today" -> today;
            case "yesterday" -> today.minusDays(1);
            default -> LocalDate.parse(day);
          };
      return at(date, time, zone, start != null);
    }
    if (start == null) {
      Instant latest = at(today, time, zone, false);
      return latest.isAfter(now.toInstant()) ? at(today.minusDays(1), time, zone, false) : latest;
    }
    LocalDate first = LocalDate.ofInstant(start, zone);
    Instant next = at(first, time, zone, true);
    Instant nextDay = at(first.plusDays(1), time, zone, true);
    // 23:00 to 01:00 passes midnight, but an end that is most of a day away is two times mixed up.
    boolean mixedUp = nextDay.isAfter(now.toInstant().plus(Duration.ofHours(12)));
    return next.isAfter(start) || mixedUp ? next : nextDay;
  }

  /** Of an hour that comes twice as summer time ends, a span takes in both. */
  private static Instant at(LocalDate date, LocalTime time, ZoneId zone, boolean end) {
    ZonedDateTime earlier = ZonedDateTime.of(date, time, zone);
    return (end ? earlier.withLaterOffsetAtOverlap() : earlier).toInstant();
  }

  private static IllegalArgumentException notATime(String text) {
    return new IllegalArgumentException(
        "'"
            + Text.oneLine(text)
            + "' is not a time: write 2h, 02:00, yesterday, 'yesterday 02:00' or 2026-01-31T02:00");
  }
}
