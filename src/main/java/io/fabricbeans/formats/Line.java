package io.fabricbeans.formats;

import java.io.IOException;
import java.io.InputStream;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Iterator;

/** A line of a file, without its outer spaces, that knows where it came from. */
record Line(Path file, int number, String text) {
  private static final int MAX_LENGTH = 1000;
  private static final int MAX_QUOTED = 60;

  /** Takes the lines of a file one by one. */
  interface Handler {
    void accept(Line line) throws FormatException;
  }

  /** Hands over each line that is not blank. */
  static void forEach(Path file, int maxMebibytes, Handler handler) throws FormatException {
    Iterator<String> lines = content(file, maxMebibytes).lines().iterator();
    for (int number = 1; lines.hasNext(); number++) {
      Line line = new Line(file, number, lines.next().replace("\uFEFF", "").strip());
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
  }

  private static String content(Path file, int maxMebibytes) throws FormatException {
    // Counting what arrives, rather than asking for the size, also bounds a pipe.
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(maxMebibytes << 20);
      if (in.read() >= 0) {
        throw new FormatException(file, "larger than the limit of " + maxMebibytes + " MiB");
      }
      return new String(bytes, StandardCharsets.UTF_8);
    } catch (NoSuchFileException e) {
      throw new FormatException(file, "no such file");
    } catch (AccessDeniedException e) {
      throw new FormatException(file, "permission denied");
    } catch (IOException e) {
      throw new FormatException(file, "cannot be read: " + e.getMessage());
    }
  }

  boolean isComment() {
    return text.startsWith("#");
  }

  FormatException error(String problem) {
    return new FormatException(file, number, problem);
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
