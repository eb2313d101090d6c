package io.fabricbeans.formats.ibdiagnet;

import static java.util.Objects.requireNonNullElse;

import io.fabricbeans.formats.FormatException;
import io.fabricbeans.formats.Line;
import io.fabricbeans.formats.RunFiles;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One of ibdiagnet's files that has been read: its name, and the date of the run that wrote it. */
final class RunFile {

  private static final Pattern DATE =
      Pattern.compile(
          "(\\d{4}-\\d\\d-\\d\\d)\\s+(\\d\\d:\\d\\d:\\d\\d)\\s+(?:\\S+\\s+)?([+-]\\d{4})");

  private final String name;
  private final Instant modified;
  private @Nullable Instant stated;
  private boolean opened;
  private boolean closed;

  private RunFile(RunFiles.Member member) {
    this.name = member.name().substring(member.name().lastIndexOf('/') + 1);
    this.modified = member.modified();
  }

  /** Hands each line to {@code handler}. Errors call the file {@code source}. */
  static RunFile read(String source, RunFiles.Member member, Line.Handler handler)
      throws IOException, FormatException {
    RunFile file = new RunFile(member);
    member.readLines(
        source,
        line -> {
          file.note(line);
          handler.accept(line);
        });
    return file;
  }

  private void note(Line line) {
    if (line.isComment()) {
      opened |= line.text().contains("File created at");
      closed |= line.text().contains("File closed at");
      if (line.text().contains("Running timestamp")) {
        state(line.text());
      }
    }
  }

  /**
   * Sets the run's date from a text that holds one, such as {@code 2025-03-31 23:43:18 UTC +0000}.
   */
  void state(String text) {
    Matcher matcher = DATE.matcher(text);
    try {
      if (matcher.find()) {
        stated =
            LocalDateTime.parse(matcher.group(1) + "T" + matcher.group(2))
                .toInstant(ZoneOffset.of(matcher.group(3)));
      }
    } catch (DateTimeException e) {
      stated = null;
    }
  }

  /** Whether the file has the line "File created at", but not "File closed at". */
  boolean cut() {
    return opened && !closed;
  }

  String name() {
    return name;
  }

  boolean statesItsDate() {
    return stated != null;
  }

  /** The date that it states, or else that of its last change. */
  Instant date() {
    return requireNonNullElse(stated, modified);
  }
}
