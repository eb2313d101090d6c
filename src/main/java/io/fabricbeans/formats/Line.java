package io.fabricbeans.formats;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** A line of a file, without its outer spaces, that knows where it came from. */
record Line(String source, int number, String text) {
  private static final int MAX_LENGTH = 1000;
  private static final int MAX_QUOTED = 60;

  /** What a space becomes in text that is pasted from a page or a mail. */
  private static final char NO_BREAK_SPACE = '\u00a0';

  /** Takes the lines of a file one by one. */
  interface Handler {
    void accept(Line line) throws FormatException;
  }

  /** Hands over each line that is not blank. */
  static void forEach(Path file, int maxMebibytes, Handler handler) throws FormatException {
    try (InputStream in = Files.newInputStream(file)) {
      if (Files.size(file) > (long) maxMebibytes << 20) {
        throw tooLarge(file.toString(), maxMebibytes);
      }
      forEach(file.toString(), in, maxMebibytes, handler);
    } catch (NoSuchFileException e) {
      throw new FormatException(file, "no such file");
    } catch (AccessDeniedException e) {
      throw new FormatException(file, "permission denied");
    } catch (IOException e) {
      throw new FormatException(file, "cannot be read: " + e.getMessage());
    }
  }

  /** The same of a stream, which errors call {@code source}. No line is held whole. */
  static void forEach(String source, InputStream bytes, int maxMebibytes, Handler handler)
      throws IOException, FormatException {
    Reader in = new BufferedReader(new InputStreamReader(bytes, StandardCharsets.UTF_8));
    StringBuilder text = new StringBuilder();
    int number = 1;
    long count = 0;
    for (int next = in.read(), last = 0; next >= 0; last = next, next = in.read()) {
      if (++count > (long) maxMebibytes << 20) {
        throw tooLarge(source, maxMebibytes);
      }
      if (next == '\r' || (next == '\n' && last != '\r')) {
        hand(new Line(source, number++, text.toString().strip()), handler);
        text.setLength(0);
      } else if (next != '\n'
          && next != '\uFEFF'
          && text.append(next == NO_BREAK_SPACE ? ' ' : (char) next).length() > 2 * MAX_LENGTH) {
        hand(new Line(source, number, text.toString()), handler);
      }
    }
    hand(new Line(source, number, text.toString().strip()), handler);
  }

  private static FormatException tooLarge(String source, int maxMebibytes) {
    return new FormatException(source, "larger than the limit of " + maxMebibytes + " MiB");
  }

  private static void hand(Line line, Handler handler) throws FormatException {
    if (line.text.indexOf('\0') >= 0) {
      throw line.error("this is not UTF-8 text");
    }
    if (line.text.length() > MAX_LENGTH) {
      throw line.error("longer than the limit of " + MAX_LENGTH + " characters");
    }
    if (!line.text.isEmpty()) {
      handler.accept(line);
    }
  }

  boolean isComment() {
    return text.startsWith("#");
  }

  FormatException error(String problem) {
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
