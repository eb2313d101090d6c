package io.fabricbeans.app.settings;

import io.fabricbeans.model.Text;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One setting as the user gave it.
 *
 * @param key with the {@code fabricbeans.} prefix, which users may leave out
 * @param origin where to find it again: a file and line, {@code --set} or a variable's name
 */
record Assignment(String key, String value, String origin) {
  static final String PREFIX = "fabricbeans.";

  private static final int MAX_FILE_BYTES = 1 << 20;
  private static final Pattern CONTINUED = Pattern.compile("(?<!\\\\)(\\\\\\\\)*\\\\$");
  private static final Pattern QUOTED = Pattern.compile("([\"'])([^\"']*)\\1");
  private static final Pattern TRAILING_COMMENT = Pattern.compile("\\s#");

  static Assignment of(String key, String value, String origin) {
    String name = Text.oneLine(key).toLowerCase(Locale.ROOT);
    Matcher quoted = QUOTED.matcher(value.strip());
    return new Assignment(
        name.startsWith(PREFIX) ? name : PREFIX + name,
        quoted.matches() ? quoted.group(2) : value.strip(),
        origin);
  }

  static Assignment ofArgument(String argument) {
    String[] halves = argument.split("=", 2);
    if (halves.length < 2) {
      throw new SetupException("--set " + argument + ": expected KEY=VALUE");
    }
    return of(halves[0], halves[1], "--set");
  }

  /** Reads a properties file one entry at a time, so that each keeps its line number. */
  static List<Assignment> ofFile(Path file, Predicate<String> wanted) {
    List<Assignment> assignments = new ArrayList<>();
    List<String> lines = read(file).lines().toList();
    int next = 0;
    while (next < lines.size()) {
      String origin = file + ":" + (next + 1);
      StringBuilder entry = new StringBuilder(Text.oneLine(lines.get(next++)));
      if (entry.isEmpty() || entry.charAt(0) == '#' || entry.charAt(0) == '!') {
        continue;
      }
      while (next < lines.size() && CONTINUED.matcher(lines.get(next - 1).strip()).find()) {
        entry.append('\n').append(Text.oneLine(lines.get(next++)));
      }
      if (wanted.test(entry.toString())) {
        assignments.addAll(ofEntry(entry.toString(), origin));
      }
    }
    return assignments;
  }

  private static List<Assignment> ofEntry(String entry, String origin) {
    if (TRAILING_COMMENT.matcher(entry).find()) {
      throw new SetupException(origin + ": a comment needs a line of its own");
    }
    Properties parsed = new Properties();
    try {
      parsed.load(new StringReader(entry));
    } catch (IOException | IllegalArgumentException e) {
      throw new SetupException(origin + ": " + e.getMessage());
    }
    if (!entry.matches("(?s).*[=:\\s].*")) {
      throw new SetupException(origin + ": expected KEY=VALUE, not \"" + shorten(entry) + "\"");
    }
    return parsed.stringPropertyNames().stream()
        .map(key -> of(key, parsed.getProperty(key), origin))
        .toList();
  }

  /** The key without its prefix. */
  static String bare(String key) {
    return key.substring(PREFIX.length());
  }

  /** Without a secret that has strayed into it: a login in a URL, or a URL in place of its file. */
  String shown() {
    return key.endsWith("-file") && value.contains("://")
        ? "***"
        : value.replaceAll("://[^/]*@", "://***@");
  }

  static String shorten(String text) {
    return text.length() > 80 ? text.substring(0, 80) + "..." : text;
  }

  private static String read(Path file) {
    if (Files.isDirectory(file)) {
      throw new SetupException(file + ": a directory, not a configuration file");
    }
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(MAX_FILE_BYTES + 1);
      String text = new String(bytes, StandardCharsets.UTF_8);
      if (bytes.length > MAX_FILE_BYTES || text.indexOf('\0') >= 0) {
        throw new SetupException(file + ": a configuration file is UTF-8 text of up to 1 MiB");
      }
      return text;
    } catch (IOException e) {
      throw new SetupException(SetupException.describe(e));
    }
  }
}
