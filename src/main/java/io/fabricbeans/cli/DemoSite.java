package io.fabricbeans.cli;

import io.fabricbeans.app.settings.Configuration;
import io.fabricbeans.formats.CablingSheet;
import io.fabricbeans.formats.FormatException;
import io.fabricbeans.formats.SheetRow;
import io.fabricbeans.infiniband.sim.CommissioningFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * What a scenario of the demo adds to a site: settings that name its files, and a cabling sheet.
 *
 * @param sheet empty if there is none to import
 */
record DemoSite(Configuration configuration, List<SheetRow> sheet) {

  /** Saves the scenario's files, if it has any, in a folder that goes when the demo ends. */
  static DemoSite of(Configuration configuration, Map<String, String> files)
      throws IOException, FormatException {
    if (files.isEmpty()) {
      return new DemoSite(configuration, List.of());
    }
    Path folder = Files.createTempDirectory("fabricbeans-demo");
    folder.toFile().deleteOnExit();
    for (Map.Entry<String, String> file : files.entrySet()) {
      Files.writeString(folder.resolve(file.getKey()), file.getValue()).toFile().deleteOnExit();
    }
    return new DemoSite(
        configuration
            .withDefault("mad.key-directory", folder.toString())
            .withDefault("traps.opensm-log", folder.resolve(CommissioningFiles.LOG).toString()),
        CablingSheet.read(folder.resolve(CommissioningFiles.SHEET), Map.of()));
  }
}
