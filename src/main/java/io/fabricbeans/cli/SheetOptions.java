package io.fabricbeans.cli;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.formats.CablingSheet;
import io.fabricbeans.formats.FormatException;
import io.fabricbeans.formats.SheetColumns;
import io.fabricbeans.formats.SheetRow;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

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

  @Spec(Spec.Target.MIXEE)
  private @Nullable CommandSpec command;

  boolean given() {
    return !columns.isEmpty();
  }

  List<SheetRow> read(Path file) throws FormatException {
    if (!SheetColumns.keys().containsAll(columns.keySet())) {
      throw new ParameterException(
          requireNonNull(command).commandLine(),
          "the keys of --column are " + String.join(", ", SheetColumns.keys()));
    }
    return CablingSheet.read(file, columns);
  }
}
