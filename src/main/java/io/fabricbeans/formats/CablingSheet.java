package io.fabricbeans.formats;

import static java.util.Objects.requireNonNullElse;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import javax.xml.stream.XMLStreamException;
import org.jspecify.annotations.Nullable;

/** An installer's list of cables, as CSV or .xlsx. */
public final class CablingSheet {
  public static final int MOST_ROWS = 200_000;
  private static final int MAX_MEBIBYTES = 32;
  private static final int ROWS_BEFORE_HEADINGS = 50;
  private static final int LONGEST_CELL = 200;

  private final Path file;
  private final Map<String, String> chosen;
  private final List<SheetRow> rows = new ArrayList<>();

  private CablingSheet(Path file, Map<String, String> chosen) {
    this.file = file;
    this.chosen = chosen;
  }

  /** Whether its name says that it is a sheet, and no file of {@code ibnetdiscover}'s. */
  public static boolean isOne(Path file) {
    return file.toString().matches("(?is).*\\.(csv|tsv|ndt|xlsx|xlsm|xls|ods)");
  }

  /**
   * Reads every row below the headings, of every visible worksheet that has such.
   *
   * @param chosen headings for some of {@link SheetColumns#keys}
   */
  public static List<SheetRow> read(Path file, Map<String, String> chosen) throws FormatException {
    CablingSheet sheet = new CablingSheet(file, chosen);
    if (!sheet.read()) {
      throw new FormatException(
          file,
          "no row among the first "
              + ROWS_BEFORE_HEADINGS
              + " has headings for the device and port of both ends,"
              + " such as \"Source device, Source port, Destination device, Destination port\""
              + (chosen.isEmpty() ? "" : ", and " + String.join(", ", chosen.values()))
              + ". Name others with --column, as in --column from-device=Server");
    }
    if (sheet.rows.isEmpty()) {
      throw new FormatException(file, "there is no cable below the headings");
    }
    return sheet.rows;
  }

  private boolean read() throws FormatException {
    try {
      if (!Files.isRegularFile(file)) {
        throw new FormatException(file, Files.exists(file) ? "not a regular file" : "no such file");
      }
      if (Files.size(file) > MAX_MEBIBYTES << 20) {
        throw FormatException.tooLarge(file.toString(), MAX_MEBIBYTES);
      }
      if (file.toString().matches("(?is).*\\.(xls|ods)")) {
        throw new FormatException(file, "save it as .xlsx or CSV first");
      }
      return file.toString().matches("(?is).*\\.xls[xm]")
          ? readWorkbook()
          : readText(',') || readText(';') || readText('\t') || readText('|');
    } catch (AccessDeniedException e) {
      throw new FormatException(file, "permission denied");
    } catch (IOException | XMLStreamException | RuntimeException e) {
      throw new FormatException(
          file, "cannot be read: " + requireNonNullElse(e.getCause(), e).getMessage());
    }
  }

  private boolean readText(char separator) throws IOException, FormatException {
    try (CsvReader<CsvRecord> csv =
        CsvReader.builder()
            .fieldSeparator(separator)
            .detectBomHeader(true)
            .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
            .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
            .trimWhitespacesAroundQuotes(true)
            .ofCsvRecord(file)) {
      Page page = new Page("row ");
      for (CsvRecord record : csv) {
        SortedMap<Integer, String> cells = new TreeMap<>();
        IntStream.range(0, record.getFieldCount())
            .filter(column -> !record.getField(column).isEmpty())
            .forEach(column -> cells.put(column, record.getField(column)));
        if (!cells.isEmpty() && !page.take(record.getStartingLineNumber(), cells)) {
          break;
        }
      }
      return page.columns != null;
    }
  }

  private boolean readWorkbook() throws IOException, XMLStreamException, FormatException {
    boolean found = false;
    try (ZipFile zip = new ZipFile(file.toFile())) {
      Workbook book = new Workbook(zip);
      for (Workbook.Sheet sheet : book.visibleSheets()) {
        Page page = new Page(book.visibleSheets().size() > 1 ? sheet.name() + " row " : "row ");
        book.read(sheet, page);
        found |= page.columns != null;
      }
    }
    return found;
  }

  /** One worksheet or CSV file. Only the columns that have a heading count. */
  private final class Page implements Workbook.Rows {
    private final String label;
    private @Nullable SheetColumns columns;
    private SortedMap<Integer, String> headings = new TreeMap<>();
    private List<Integer> headed = List.of();

    Page(String label) {
      this.label = label;
    }

    @Override
    public boolean take(long number, SortedMap<Integer, String> cells) throws FormatException {
      if (columns == null) {
        if (number > ROWS_BEFORE_HEADINGS) {
          return false;
        }
        headings = cells;
        headed = List.copyOf(cells.keySet());
        columns = SheetColumns.of(List.copyOf(cells.values()), chosen).orElse(null);
      } else if (!cells.equals(headings)) {
        // An open quote would otherwise swallow the rows that follow it without a word.
        if (cells.values().stream().anyMatch(CablingSheet::holdsRows)) {
          throw new FormatException(
              file, label + number + ": a cell holds whole rows. Is a quote left open?");
        }
        add(columns.read(label + number, underHeadings(cells)));
      }
      return true;
    }

    /**
     * The row's cells in the order of the headings. A view, since there may be thousands of those.
     */
    private List<String> underHeadings(Map<Integer, String> cells) {
      return new AbstractList<>() {
        @Override
        public String get(int heading) {
          return cells.getOrDefault(headed.get(heading), "");
        }

        @Override
        public int size() {
          return headed.size();
        }
      };
    }
  }

  private static boolean holdsRows(String text) {
    return text.lines().skip(1).anyMatch(line -> line.split("[,;\t|]", -1).length >= 4);
  }

  private void add(SheetRow row) throws FormatException {
    if (!row.isCable()) {
      return;
    }
    if (Stream.of(row.from(), row.to())
        .anyMatch(end -> (end + end.rack() + end.height()).length() > LONGEST_CELL)) {
      throw new FormatException(
          file, row.row() + ": an end is longer than the limit of " + LONGEST_CELL + " characters");
    }
    if (rows.size() == MOST_ROWS) {
      throw new FormatException(file, "more than the limit of " + MOST_ROWS + " cables");
    }
    rows.add(row);
  }
}
