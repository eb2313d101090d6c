package io.fabricbeans.cli.output;

import io.fabricbeans.cli.output.Listing.Column;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Option;

/** How a command prints its answer. */
public final class FormatOption {
  @Option(
      names = "--format",
      paramLabel = "table|json|csv",
      description = "How to print the answer. The default is table.")
  private Listing.Format format = Listing.Format.TABLE;

  public Listing.Format chosen() {
    return format;
  }

  public boolean isTable() {
    return format == Listing.Format.TABLE;
  }

  /** The columns are the table's. JSON and CSV have the listing's fields. */
  public void print(Listing listing, List<Column> columns) throws IOException {
    listing.print(format, columns);
  }

  /** A sentence for people: with a table, and on standard error where a program reads. */
  public void say(String sentence) {
    if (isTable()) {
      System.out.print(Table.paragraph("", sentence));
    } else {
      Stderr.say(sentence);
    }
  }
}
