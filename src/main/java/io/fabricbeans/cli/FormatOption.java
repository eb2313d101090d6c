package io.fabricbeans.cli;

import io.fabricbeans.cli.Listing.Column;
import io.fabricbeans.model.Text;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Option;

/** How a command prints its answer. */
final class FormatOption {
  @Option(names = "--format", paramLabel = "table|json|csv", description = "A table by default.")
  private Listing.Format format = Listing.Format.TABLE;

  Listing.Format chosen() {
    return format;
  }

  boolean isTable() {
    return format == Listing.Format.TABLE;
  }

  /** The columns are the table's. JSON and CSV have the listing's fields. */
  void print(Listing listing, List<Column> columns) throws IOException {
    listing.print(format, columns);
  }

  /** A sentence for people: with a table, and on standard error where a program reads. */
  void say(String sentence) {
    if (isTable()) {
      System.out.print(Table.paragraph("", sentence));
    } else {
      System.err.println("fabricbeans: " + Text.oneLine(sentence));
    }
  }
}
