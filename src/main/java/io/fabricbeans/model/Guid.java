package io.fabricbeans.model;

import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A 64-bit identifier burnt into a node or port. It is the only identity that lasts. */
public record Guid(long value) implements Comparable<Guid> {
  private static final Pattern TEXT = Pattern.compile("0[xX](\\p{XDigit}{1,16})|(\\p{XDigit}{16})");

  /** Reads {@code 0x} and up to 16 hex digits, or exactly 16, with or without colons. */
  public static Optional<Guid> parse(String text) {
    Matcher matcher = TEXT.matcher(text.strip().replace(":", ""));
    if (!matcher.matches()) {
      return Optional.empty();
    }
    String digits = matcher.group(1) != null ? matcher.group(1) : matcher.group(2);
    return Optional.of(ofDigits(digits));
  }

  /** Of up to 16 hex digits with no prefix, which the caller has checked. */
  public static Guid ofDigits(String digits) {
    return new Guid(HexFormat.fromHexDigitsToLong(digits));
  }

  /** The 16 lower-case hex digits, with no prefix. */
  public String digits() {
    return HexFormat.of().toHexDigits(value);
  }

  @Override
  public int compareTo(Guid other) {
    return Long.compareUnsigned(value, other.value);
  }

  /** Vendors number GUIDs in strides, which would crowd a few buckets if left unmixed. */
  @Override
  public int hashCode() {
    return (int) ((value * 0x9E3779B97F4A7C15L) >>> 32);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Guid guid && guid.value == value;
  }

  @Override
  public String toString() {
    return "0x" + digits();
  }

  /** Whether it is locally administered, like those given to the nodes of a plan that has none. */
  public boolean madeUp() {
    return value >>> 56 == 0x02;
  }
}
