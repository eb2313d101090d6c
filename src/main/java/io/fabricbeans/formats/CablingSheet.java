package io.fabricbeans.formats;

import static java.util.Objects.requireNonNullElse;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;

/** An installer's list of cables, as CSV or .xlsx. */
public final class CablingSheet {
  public static final int MOST_ROWS = 200_000;
  private static final int MAX_MEBIBYTES = 32;
  private static final int MAX_UNPACKED_MEBIBYTES = 256;
  private static final int ROWS_BEFORE_HEADINGS = 50;
  private static final int LONGEST_CELL = 200;

  /** {@code number} is the one that a spreadsheet shows. */
  private record Cells(long number, List<String> texts) {}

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
        throw new FormatException(file, "larger than the limit of " + MAX_MEBIBYTES + " MiB");
      }
      if (file.toString().matches("(?is).*\\.(xls|ods)")) {
        throw new FormatException(file, "save it as .xlsx or CSV first");
      }
      return file.toString().matches("(?is).*\\.xls[xm]")
          ? readWorkbook()
          : readText(',') || readText(';') || readText('\t') || readText('|');
    } catch (AccessDeniedException e) {
      throw new FormatException(file, "permission denied");
    } catch (IOException | RuntimeException e) {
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
      return take(
          "row ",
          csv.stream()
              .map(record -> new Cells(record.getStartingLineNumber(), record.getFields())));
    }
  }

  private boolean readWorkbook() throws IOException, FormatException {
    try (ZipFile zip = new ZipFile(file.toFile())) {
      if (zip.stream().mapToLong(ZipEntry::getSize).sum() > MAX_UNPACKED_MEBIBYTES << 20) {
        throw new FormatException(
            file, "unpacks to more than the limit of " + MAX_UNPACKED_MEBIBYTES + " MiB");
      }
    }
    boolean found = false;
    try (ReadableWorkbook book = new ReadableWorkbook(file.toFile())) {
      List<Sheet> sheets =
          book.getSheets()
              .filter(sheet -> sheet.getVisibility() == SheetVisibility.VISIBLE)
              .toList();
      for (Sheet sheet : sheets) {
        try (var lines = sheet.openStream()) {
          found |=
              take(
                  sheets.size() > 1 ? sheet.getName() + " row " : "row ",
                  lines.map(
                      row ->
                          new Cells(
                              row.getRowNum(),
                              IntStream.range(0, row.getCellCount())
                                  .mapToObj(row::getCellText)
                                  .toList())));
        }
      }
    }
    return found;
  }

  /** False if no headings are found. */
  private boolean take(String label, Stream<Cells> lines) throws FormatException {
    SheetColumns columns = null;
    List<String> headings = List.of();
    for (Iterator<Cells> each = lines.iterator(); each.hasNext(); ) {
      Cells cells = each.next();
      if (columns == null) {
        if (cells.number() > ROWS_BEFORE_HEADINGS) {
          return false;
        }
        headings = cells.texts();
        columns = SheetColumns.of(headings, chosen).orElse(null);
      } else if (!cells.texts().equals(headings)) {
        // An open quote would otherwise swallow the rows that follow it without a word.
        if (cells.texts().stream()
            .anyMatch(
                text ->
                    text.lines().skip(1).anyMatch(line -> line.split("[,;\t|]", -1).length >= 4))) {
          throw new FormatException(
              file, label + cells.number() + ": a cell holds whole rows. Is a quote left open?");
        }
        add(columns.read(label + cells.number(), cells.texts()));
      }
    }
    return columns != null;
  }

  private void add(SheetRow row) throws FormatException {
    if (row.from().blank() && row.to().blank()) {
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
