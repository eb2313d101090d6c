package io.fabricbeans.cli.output;

import io.fabricbeans.model.Text;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Lays cells out within 120 columns, and cuts none, so that every name can be pasted back. Where a
 * cell is wider than its column, the row goes on in the next line.
 */
public final class Table {
  static final int WIDTH = 120;

  private static final int GAP = 2;
  private static final int NARROWEST_PROSE = 40;

  private Table() {}

  /**
   * The first row is the headings.
   *
   * @param endsInProse whether the last column may be broken between words
   */
  static String of(List<List<String>> rows, boolean endsInProse) {
    int[] widths = widths(rows, endsInProse);
    StringBuilder table = new StringBuilder();
    for (List<String> cells : rows) {
      String line = "";
      int start = 0;
      for (int n = 0; n < widths.length; n++) {
        String cell = cells.get(n);
        boolean prose = endsInProse && n == widths.length - 1;
        int at =
            prose ? start : Math.max(Math.min(start, GAP), Math.min(start, WIDTH - cell.length()));
        if (n > 0 && line.length() + GAP > at) {
          table.append(wrapped("", line));
          line = "";
        }
        line += " ".repeat(at - line.length());
        if (prose) {
          table.append(wrapped(line, cell));
        } else {
          line += cell;
        }
        start += widths[n] + GAP;
      }
      table.append(endsInProse ? "" : wrapped("", line));
    }
    return table.toString();
  }

  /** Each row on one line however long, for a listing that is searched line by line. */
  public static String unbroken(List<List<String>> rows) {
    String format =
        widest(rows).mapToObj(width -> "%-" + (width + GAP) + "s").collect(Collectors.joining());
    return rows.stream()
        .map(row -> format.formatted(row.toArray()).stripTrailing() + "\n")
        .collect(Collectors.joining());
  }

  /** Untrusted text after a label, in as many lines as it takes, each indented like the first. */
  public static String paragraph(String label, String untrusted) {
    return wrapped(label, Text.oneLine(untrusted));
  }

  private static String wrapped(String label, String text) {
    int room = Math.max(WIDTH - label.length(), GAP);
    StringBuilder lines = new StringBuilder(label);
    int from = 0;
    while (text.length() - from > room) {
      int end = breakAt(text, from, from + room);
      lines.append(text, from, end).append('\n').append(" ".repeat(label.length()));
      from = text.charAt(end) == ' ' ? end + 1 : end;
    }
    return lines.append(text, from, text.length()).toString().stripTrailing() + "\n";
  }

  /** After a clause if that fills half of the line, since a name may hold spaces. */
  private static int breakAt(String text, int from, int limit) {
    int clause =
        IntStream.of(',', ';', ':')
            .map(mark -> text.lastIndexOf((char) mark + " ", limit - 1))
            .max()
            .orElse(-1);
    int space = clause > (from + limit) / 2 ? clause + 1 : text.lastIndexOf(' ', limit);
    if (space > from) {
      return space;
    }
    return Character.isLowSurrogate(text.charAt(limit)) ? limit - 1 : limit;
  }

  /** Prose gives way first, and then whichever column is the widest. */
  private static int[] widths(List<List<String>> rows, boolean endsInProse) {
    int[] widths = widest(rows).map(width -> Math.min(width, WIDTH)).toArray();
    int last = widths.length - 1;
    for (int over = IntStream.of(widths).sum() + GAP * last - WIDTH; over > 0; over--) {
      int widest =
          IntStream.rangeClosed(0, last)
              .boxed()
              .max(Comparator.comparing(n -> widths[n]))
              .orElse(0);
      widths[endsInProse && widths[last] > NARROWEST_PROSE ? last : widest]--;
    }
    return widths;
  }

  private static IntStream widest(List<List<String>> rows) {
    return IntStream.range(0, rows.get(0).size())
        .map(n -> rows.stream().mapToInt(row -> row.get(n).length()).max().orElse(0));
  }
}
