package io.fabricbeans.formats.ibdiagnet;

import io.fabricbeans.formats.FormatException;
import io.fabricbeans.formats.Line;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Splits a {@code .db_csv} into its tables, and tells whether the file is whole. */
final class DbCsv implements Line.Handler {
  private static final Pattern MARK = Pattern.compile("(?i)\"?(START|END)_(\\w+)\"?[,\\s]*");
  private static final String INDEX = "INDEX_TABLE";

  /** Takes the rows of one table. */
  interface RowHandler {
    void accept(Cells row) throws FormatException;
  }

  private final Map<String, RowHandler> handlers;
  private final Set<String> seen = new HashSet<>();
  private final Set<String> complaints = new TreeSet<>();
  private @Nullable String open;
  private @Nullable Map<String, Integer> columns;
  private int width;
  private boolean indexAnnounced;

  /** A bad row is blamed only once another line shows that the file was not cut in it. */
  private @Nullable FormatException badRow;

  DbCsv(Map<String, RowHandler> handlers) {
    this.handlers = handlers;
  }

  @Override
  public void accept(Line line) throws FormatException {
    if (badRow != null) {
      throw badRow;
    }
    Matcher mark = MARK.matcher(line.text());
    if (line.isComment()) {
      indexAnnounced |= line.text().contains(INDEX);
    } else if (mark.matches()) {
      mark(line, mark.group(1).equalsIgnoreCase("START"), mark.group(2).toUpperCase(Locale.ROOT));
    } else if (open != null && !line.text().chars().allMatch(each -> each == ',')) {
      try {
        row(line, open);
      } catch (FormatException e) {
        badRow = e;
      }
    }
  }

  private void mark(Line line, boolean starts, String table) throws FormatException {
    if (starts && open != null) {
      throw line.error("the table " + open + " has no end, so a part of the file is missing");
    }
    if (starts && !seen.add(table) && table.equals("NODES")) {
      throw line.error("a second table NODES: this is two files in one");
    }
    if (!starts && open == null) {
      throw line.error("the table " + table + " has no start, so a part of the file is missing");
    }
    if (starts || table.equals(open)) {
      open = starts ? table : null;
      columns = null;
    }
  }

  private void row(Line line, String table) throws FormatException {
    RowHandler handler = handlers.get(table);
    if (columns == null) {
      List<String> names = handler == null ? List.of() : split(line.text());
      columns = new HashMap<>();
      width = 0;
      for (int index = 0; index < names.size(); index++) {
        columns.putIfAbsent(Cells.key(names.get(index).strip()), index);
        width = names.get(index).isBlank() ? width : index + 1;
      }
    } else if (handler != null) {
      List<String> values = split(line.text());
      if (values.size() > width
          && columns.getOrDefault("nodedesc", -1) == 0
          && !values.get(values.size() - 1).isEmpty()) {
        // A description may hold any text, even what ends a cell.
        List<String> parts = values.subList(0, values.size() - width + 1);
        String description = String.join("\",", parts);
        parts.clear();
        values.add(0, description);
      }
      if (values.size() < width) {
        throw line.error(
            "a row of " + table + " has " + values.size() + " of its " + width + " columns");
      }
      handler.accept(new Cells(line, columns, values));
    } else if (table.startsWith("ERRORS_")) {
      complaints.add(table);
    }
  }

  /** This is no CSV that a library reads: ibdiagnet does not escape a quote inside a text. */
  private static List<String> split(String text) {
    List<String> cells = new ArrayList<>();
    String rest = text + ",";
    int lastClose = rest.lastIndexOf("\",");
    for (int start = 0; start < rest.length(); ) {
      int first = start;
      while (rest.charAt(first) == ' ') {
        first++;
      }
      int close =
          rest.charAt(first) == '"' && first < lastClose ? rest.indexOf("\",", first + 1) : -1;
      int end = close < 0 ? rest.indexOf(',', start) : close + 1;
      cells.add(close < 0 ? rest.substring(start, end) : rest.substring(first + 1, close));
      start = end + 1;
    }
    return cells;
  }

  /** After the last line. */
  void finish(String source) throws FormatException {
    if (open != null) {
      throw new FormatException(source, "the file is cut: it ends inside the table " + open);
    }
    if (!seen.contains(INDEX) && (indexAnnounced || seen.contains("RUN_INFO"))) {
      throw new FormatException(
          source, "the file is cut: its last table, " + INDEX + ", is missing");
    }
    for (String table : List.of("NODES", "PORTS", "LINKS")) {
      if (!seen.contains(table)) {
        throw new FormatException(
            source, "this is not a whole .db_csv of ibdiagnet2: it has no line START_" + table);
      }
    }
  }

  /** The tables in which ibdiagnet lists the errors that it found itself. */
  Set<String> complaints() {
    return complaints;
  }

  boolean has(String table) {
    return seen.contains(table);
  }
}
