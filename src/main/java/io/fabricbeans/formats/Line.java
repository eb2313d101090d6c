package io.fabricbeans.formats;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** A line of a file, without its outer spaces, that knows where it came from. */
public record Line(String source, int number, String text) {
  private static final int MAX_LENGTH = 1000;
  private static final int MAX_QUOTED = 60;

  /** What a space becomes in text that is pasted from a page or a mail. */
  private static final char NO_BREAK_SPACE = '\u00a0';

  private static final Pattern TERMINAL_ESCAPE =
      Pattern.compile("\\e\\[[\\d;?]*+\\p{Alpha}|\\e][^\\a]*+\\a");

  /** Takes the lines of a file one by one. */
  public interface Handler {
    void accept(Line line) throws FormatException;
  }

  /** Hands over each line that is not blank. */
  static void forEach(Path file, int maxMebibytes, Handler handler) throws FormatException {
    try (InputStream in = Files.newInputStream(file)) {
      if (Files.size(file) > (long) maxMebibytes << 20) {
        throw FormatException.tooLarge(file.toString(), maxMebibytes);
      }
      forEach(file.toString(), in, maxMebibytes, handler);
    } catch (IOException e) {
      throw FormatException.unreadable(file, e);
    }
  }

  /** The same of a stream, which errors call {@code source}. */
  static void forEach(String source, InputStream bytes, int maxMebibytes, Handler handler)
      throws IOException, FormatException {
    forEach(source, bytes, maxMebibytes, MAX_LENGTH, handler);
  }

  /** The same, with lines of up to {@code maxLength} characters. No longer one is held whole. */
  public static void forEach(
      String source, InputStream bytes, int maxMebibytes, int maxLength, Handler handler)
      throws IOException, FormatException {
    Reader in = new InputStreamReader(bytes, StandardCharsets.UTF_8);
    char[] block = new char[8192];
    StringBuilder text = new StringBuilder();
    int number = 1;
    long count = 0;
    char last = 0;
    for (int length = in.read(block); length >= 0; length = in.read(block)) {
      count += length;
      if (count > (long) maxMebibytes << 20) {
        throw FormatException.tooLarge(source, maxMebibytes);
      }
      int taken = 0;
      for (int index = 0; index < length; last = block[index++]) {
        char next = block[index];
        if (next == '\r' || next == '\n' || next == '\uFEFF' || next == NO_BREAK_SPACE) {
          text.append(block, taken, index - taken).append(next == NO_BREAK_SPACE ? " " : "");
          taken = index + 1;
        }
        if (next == '\r' || (next == '\n' && last != '\r')) {
          hand(new Line(source, number++, text.toString().strip()), maxLength, handler);
          text.setLength(0);
        }
      }
      if (text.append(block, taken, length - taken).length() > 2 * maxLength) {
        hand(new Line(source, number, text.toString()), maxLength, handler);
      }
    }
    hand(new Line(source, number, text.toString().strip()), maxLength, handler);
  }

  private static void hand(Line line, int maxLength, Handler handler) throws FormatException {
    if (line.text.indexOf('\0') >= 0) {
      throw line.error("this is not UTF-8 text");
    }
    if (line.text.length() > maxLength) {
      throw line.error("longer than the limit of " + maxLength + " characters");
    }
    if (!line.text.isEmpty()) {
      handler.accept(line);
    }
  }

  /** Without the colours and other escapes that a terminal's log holds. */
  Line withoutEscapes() {
    return text.indexOf('\033') < 0 ? this : new Line(source, number, withoutEscapes(text).strip());
  }

  static String withoutEscapes(String text) {
    return TERMINAL_ESCAPE.matcher(text).replaceAll("");
  }

  public boolean isComment() {
    return text.startsWith("#");
  }

  public FormatException error(String problem) {
    return new FormatException(source, number, problem);
  }

  /** An error that shows the start of this line beside what should have been there. */
  FormatException expected(String form) {
    String start = text.length() > MAX_QUOTED ? text.substring(0, MAX_QUOTED) + "..." : text;
    return error("expected " + form + ", but found: " + start);
  }

  /** The value of some decimal digits of this line, which must lie in a range. */
  int integer(String what, String digits, int least, int most) throws FormatException {
    BigInteger value = new BigInteger(digits);
    if (value.bitLength() > 31 || value.intValue() < least || value.intValue() > most) {
      throw error(what + " must be from " + least + " to " + most + ", not " + digits);
    }
    return value.intValue();
  }
}
