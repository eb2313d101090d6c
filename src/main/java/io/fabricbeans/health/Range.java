package io.fabricbeans.health;

import java.math.BigDecimal;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A threshold in the monitoring plugins' syntax, {@code [@]start:end}. */
public final class Range {
  private static final String NUMBER = "[-+]?(?:\\d{1,30}(?:\\.\\d{0,30})?|\\.\\d{1,30})";
  private static final Pattern SYNTAX =
      Pattern.compile("(@)?(?:(~|" + NUMBER + ")?(:))?(" + NUMBER + ")?");

  private final boolean inside;
  private final @Nullable BigDecimal start;
  private final @Nullable BigDecimal end;

  private Range(boolean inside, @Nullable BigDecimal start, @Nullable BigDecimal end) {
    this.inside = inside;
    this.start = start;
    this.end = end;
  }

  /** Alerts when a value is negative or more than {@code limit}. */
  public static Range above(long limit) {
    return new Range(false, BigDecimal.ZERO, BigDecimal.valueOf(limit));
  }

  /** Reads a range, or throws an IllegalArgumentException that says what is wrong with it. */
  public static Range parse(String text) {
    Matcher matcher = SYNTAX.matcher(text.strip());
    if (!matcher.matches() || (matcher.group(2) == null && matcher.group(4) == null)) {
      throw new IllegalArgumentException(
          "bad range '" + text + "': write it like 10, 10:, ~:10, 10:20 or @10:20");
    }
    String from = Objects.requireNonNullElse(matcher.group(2), "0");
    BigDecimal start = from.equals("~") ? null : new BigDecimal(from);
    BigDecimal end = matcher.group(4) == null ? null : new BigDecimal(matcher.group(4));
    if (start != null && end != null && start.compareTo(end) > 0) {
      throw new IllegalArgumentException("bad range '" + text + "': it starts after it ends");
    }
    return new Range(matcher.group(1) != null, start, end);
  }

  public boolean alerts(BigDecimal value) {
    boolean within =
        (start == null || value.compareTo(start) >= 0)
            && (end == null || value.compareTo(end) <= 0);
    return within == inside;
  }

  /** Whether both are upper limits, and this one is no lower than the other. */
  boolean reaches(Range other) {
    return !inside
        && !other.inside
        && end != null
        && other.end != null
        && end.signum() > 0
        && end.compareTo(other.end) >= 0;
  }

  /** With its upper end so many times as high. */
  Range times(int factor) {
    return new Range(inside, start, end == null ? null : end.multiply(BigDecimal.valueOf(factor)));
  }

  /** The shortest spelling. */
  @Override
  public String toString() {
    String to = end == null ? "" : end.toPlainString();
    boolean fromZero = start != null && start.signum() == 0 && end != null;
    String from = fromZero ? "" : (start == null ? "~" : start.toPlainString()) + ":";
    return (inside ? "@" : "") + from + to;
  }
}
