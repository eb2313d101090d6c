package io.fabricbeans.cli;

import io.fabricbeans.formats.CablingSheet;
import io.fabricbeans.formats.FormatException;
import io.fabricbeans.formats.SheetColumns;
import io.fabricbeans.formats.SheetRow;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Option;

/** How to read a cabling sheet. */
final class SheetOptions {
  @Option(
      names = "--column",
      paramLabel = "KEY=HEADING",
      description =
          "Name a column of the cabling sheet whose heading is not recognised, as in "
              + "--column 'from-device=Leaf name'. KEY is from-device, from-port, from-adapter,"
              + " from-rack or from-height, or the same with to-. If two columns have the "
              + "heading Port, write Port#2 for the second.")
  private Map<String, String> columns = new LinkedHashMap<>();

  boolean given() {
    return !columns.isEmpty();
  }

  List<SheetRow> read(Path file) throws FormatException {
    if (!SheetColumns.keys().containsAll(columns.keySet())) {
      throw new UsageException(
          "the keys of --column are " + String.join(", ", SheetColumns.keys()));
    }
    return CablingSheet.read(file, columns);
  }
}
