package io.fabricbeans.model;

import java.util.regex.Pattern;

/** Makes text from the fabric or from a user safe to put on one line. */
public final class Text {
  private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");

  private Text() {}

  /** Turns line breaks, terminal escapes and other invisible characters into spaces, and trims. */
  public static String oneLine(String untrusted) {
    return UNPRINTABLE.matcher(untrusted).replaceAll(" ").strip();
  }

  /** A count with its noun: "1 link", "2 links", "2 switches". */
  public static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : noun.endsWith("ch") ? "es" : "s");
  }
}
