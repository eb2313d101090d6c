package io.fabricbeans.cli;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabricbeans.cli.output.Listing;
import io.fabricbeans.model.Durations;
import io.fabricbeans.model.TimeSpan;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The time that a command asks about. */
final class TimeOptions {
  /**
   * The two arguments of an operation. A time of day is already settled in the user's time zone,
   * while "so long ago" and "now" are left to the daemon's clock.
   *
   * @param span the same by this host's clock, for headings
   */
  record Asked(String from, String to, TimeSpan span) {
    @Override
    public String toString() {
      return "from " + Listing.localTime(span.from()) + " to " + Listing.localTime(span.to());
    }
  }

  @Option(
      names = {"--since", "--from"},
      paramLabel = "TIME",
      description =
          "When the time to look at starts: 2h or 7d for that long ago, or 02:00, "
              + "yesterday or 2026-01-31T02:00 in your time zone.")
  private @Nullable String from;

  @Option(
      names = "--to",
      paramLabel = "TIME",
      description =
          "When that time ends, written like --since. The default is now. Without "
              + "--since, the time has this command's default length and ends here.")
  private @Nullable String to;

  /** Words for the time that an answer covers, by the daemon's clock as its gaps are. */
  static String covered(JsonNode answer) {
    return "from "
        + Listing.localTime(answer.path("from"))
        + " to "
        + Listing.localTime(answer.path("to"));
  }

  /** The first argument of an operation, for a command that has a start and no end. */
  static String start(String time) {
    return new TimeOptions().orSince(time).from();
  }

  boolean given() {
    return from != null || to != null;
  }

  boolean hasEnd() {
    return to != null;
  }

  /**
   * What the user asked for. Call it before reaching the daemon, since it tells of a mistake.
   *
   * @param usualLength such as {@code 24h}, for when no start is given
   */
  Asked orSince(String usualLength) {
    return orSince(usualLength, Instant.now());
  }

  /** The same, counted back from a saved fabric's date if {@code fabrics} are in a file. */
  Asked orSince(String usualLength, FabricOptions fabrics) throws IOException {
    Instant savedAt = fabrics.savedAt();
    return orSince(usualLength, savedAt == null ? Instant.now() : savedAt);
  }

  private Asked orSince(String usualLength, Instant now) {
    ZoneId zone = ZoneId.systemDefault();
    try {
      String start = from != null ? from : usualLength;
      if (from == null && to != null) {
        Instant end = TimeSpan.parse("", to, now, zone).to();
        Instant before = end.minus(Durations.parse(usualLength).orElseThrow());
        return new Asked(before.toString(), end.toString(), new TimeSpan(before, end));
      }
      TimeSpan span = TimeSpan.parse(start, to, now, zone);
      return new Asked(
          TimeSpan.isRelative(start) ? start : span.from().toString(),
          to == null ? "" : TimeSpan.isRelative(to) ? to : span.to().toString(),
          span);
    } catch (IllegalArgumentException e) {
      throw new UsageException("" + e.getMessage());
    }
  }
}
