package io.fabricbeans.formats;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import io.fabricbeans.model.Text;
import java.io.StringWriter;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Comma-separated values, as spreadsheets read them. */
public final class Csv {
  private static final Pattern FORMULA = Pattern.compile("^(?=[=+@-])");
  private static final Pattern PLAIN = Pattern.compile("[\\w.:/-]*");

  /** Some spreadsheets also split at semicolons or spaces, and a formula could start after one. */
  private static final QuoteStrategy UNLESS_PLAIN =
      new QuoteStrategy() {
        @Override
        public boolean quoteValue(int line, int field, String value) {
          return !PLAIN.matcher(value).matches();
        }
      };

  private Csv() {}

  /** One row, with its line end. A cell is a number, or else is written as untrusted text. */
  public static String row(Stream<?> cells) {
    StringWriter row = new StringWriter();
    CsvWriter.builder()
        .quoteStrategy(UNLESS_PLAIN)
        .bufferSize(0)
        .build(row)
        .writeRecord(cells.map(Csv::guarded).toList());
    return row.toString();
  }

  /** The apostrophe keeps a spreadsheet from taking text for a formula. */
  private static String guarded(@Nullable Object cell) {
    String text = Objects.toString(cell, "");
    return cell instanceof Number ? text : FORMULA.matcher(Text.oneLine(text)).replaceFirst("'");
  }
}
