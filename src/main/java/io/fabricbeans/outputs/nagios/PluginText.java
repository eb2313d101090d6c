package io.fabricbeans.outputs.nagios;

import io.fabricbeans.health.findings.Group;
import io.fabricbeans.health.findings.Metric;
import io.fabricbeans.health.findings.Verdict;
import io.fabricbeans.model.Text;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes a verdict the way monitoring plugins do. No text from the fabric can add to its structure.
 */
public final class PluginText {
  private static final DateTimeFormatter TODAY =
      DateTimeFormatter.ofPattern("HH:mm:ss", Locale.ROOT);
  private static final DateTimeFormatter EARLIER =
      DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss", Locale.ROOT);
  private static final Pattern NOT_FOR_LABELS = Pattern.compile("[^A-Za-z0-9_.-]");
  private static final String CUT = "...";

  /** Room for the line that says how many were left out. */
  private static final int TRAILER_BYTES = 32;

  /** Byte limits, which the output stays under with its final newline. */
  public record Size(int firstLineBytes, int totalBytes) {
    /** The first line fits an NRPE version 2 packet, and the whole an NSCA one. */
    public static final Size DEFAULT = new Size(1000, 4000);
  }

  /** What fits a size. {@code perfdata} starts with its pipe, or is empty. */
  private record Parts(String headline, String perfdata, List<String> details) {}

  private final Verdict verdict;
  private final Instant now;

  public PluginText(Verdict verdict, Instant now) {
    this.verdict = verdict;
    this.now = now;
  }

  /** The whole output, cut at whole lines, with no final newline. */
  public String render(Size size) {
    Parts parts = fit(size);
    return parts.headline() + parts.perfdata() + joined("\n", parts.details());
  }

  /** The same, for a receiver that takes the performance data apart. */
  public String renderWithoutPerfdata(Size size) {
    Parts parts = fit(size);
    return parts.headline() + joined("\n", parts.details());
  }

  /** The whole output in a single line: as many findings as fit, and then the performance data. */
  public String renderAsOneLine(int mostBytes) {
    Parts parts = fit(new Size(Math.min(mostBytes, Size.DEFAULT.firstLineBytes()), mostBytes));
    return parts.headline() + joined(" ", parts.details()).replace(';', ':') + parts.perfdata();
  }

  private Parts fit(Size size) {
    List<String> perfdata = new ArrayList<>(perfdata());
    int firstLine = Math.min(size.firstLineBytes(), size.totalBytes() - TRAILER_BYTES) - 2;
    int leastText = Math.min(bytes(headline()), firstLine / 3);
    while (!perfdata.isEmpty() && bytes(String.join(" ", perfdata)) + 3 + leastText > firstLine) {
      perfdata.remove(perfdata.size() - 1);
    }
    String tail = perfdata.isEmpty() ? "" : " | " + String.join(" ", perfdata);
    String headline = cut(headline(), firstLine - bytes(tail));

    List<String> kept = new ArrayList<>();
    int room = size.totalBytes() - 2 - TRAILER_BYTES - bytes(headline + tail);
    int lines = verdict.groups().size() + verdict.summary().notes().size();
    int longestLine = Math.max(Size.DEFAULT.firstLineBytes(), size.totalBytes() / 2);
    for (Iterator<String> details = details().iterator(); details.hasNext(); lines--) {
      String line = cut(details.next(), longestLine);
      room -= 1 + bytes(line);
      if (room < 0) {
        kept.add("(" + Text.count(lines, "more line") + " left out)");
        break;
      }
      kept.add(line);
    }
    return new Parts(headline, tail, kept);
  }

  private static String joined(String before, List<String> lines) {
    return lines.stream().map(line -> before + line).collect(Collectors.joining());
  }

  /** The first line, without performance data. */
  public String headline() {
    String check = verdict.check().isEmpty() ? "" : verdict.check().toUpperCase(Locale.ROOT) + " ";

    // Nagios would turn the semicolons of a first line into colons anyway.
    return safe("FABRIC " + check + verdict.status() + ": " + verdict.headline()).replace(';', ':');
  }

  /** One line for each finding, worst first. */
  public Stream<String> findings() {
    return verdict.groups().stream().map(group -> line(group, now));
  }

  public static String line(Group group, Instant now) {
    return safe("[" + group.status() + "] " + group.text() + since(group.since(), now));
  }

  /** Each item of performance data. */
  public List<String> perfdata() {
    return verdict.summary().metrics().stream().map(PluginText::item).toList();
  }

  private Stream<String> details() {
    return Stream.concat(
        findings(), verdict.summary().notes().stream().map(note -> safe("[INFO] " + note)));
  }

  private static String since(@Nullable Instant then, Instant now) {
    if (then == null) {
      return "";
    }
    ZoneId zone = ZoneId.systemDefault();
    boolean today = LocalDate.ofInstant(then, zone).equals(LocalDate.ofInstant(now, zone));
    return " since " + (today ? TODAY : EARLIER).format(then.atZone(zone));
  }

  private static String item(Metric metric) {
    String fields =
        String.join(
            ";",
            metric.value().toPlainString() + metric.unit(),
            Objects.toString(metric.limits().warning(), ""),
            Objects.toString(metric.limits().critical(), ""),
            metric.neverNegative() ? "0" : "");
    return NOT_FOR_LABELS.matcher(metric.label()).replaceAll("_")
        + "="
        + fields.replaceFirst(";+$", "");
  }

  /** A pipe would start performance data, and in a passive result a backslash can start a line. */
  private static String safe(String text) {
    return Text.oneLine(text).replace('|', '/').replace('\\', '/');
  }

  private static String cut(String text, int mostBytes) {
    if (bytes(text) <= mostBytes) {
      return text;
    }
    CharBuffer kept = CharBuffer.wrap(text);
    StandardCharsets.UTF_8
        .newEncoder()
        .encode(kept, ByteBuffer.allocate(Math.max(0, mostBytes - CUT.length())), true);
    return text.substring(0, kept.position()) + CUT;
  }

  private static int bytes(String text) {
    return text.getBytes(StandardCharsets.UTF_8).length;
  }
}
