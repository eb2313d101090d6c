package io.fabricbeans.app.wiring;

import io.fabricbeans.app.settings.Configuration;
import io.fabricbeans.infiniband.VendorKeys;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Text;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Reads {@code mad.vs-key-file}: one key for all ports, lines of a port GUID and its key, or both.
 */
final class VendorKeyFile {
  private static final String SETTING = "mad.vs-key-file";
  private static final Pattern SPACE = Pattern.compile("\\s+");

  private VendorKeyFile() {}

  /** No message quotes the file, since that would put a key in the log. */
  static VendorKeys read(Configuration configuration, Path file) {
    Long usual = null;
    Map<Guid, Long> byPort = new HashMap<>();
    List<String> lines = configuration.linesOf(SETTING, file);
    for (int index = 0; index < lines.size(); index++) {
      String line = Text.oneLine(lines.get(index).split("#", 2)[0]);
      if (line.isEmpty()) {
        continue;
      }
      String where = "line " + (index + 1) + ": ";
      long[] numbers = numbers(line);
      if (numbers.length != 1 && numbers.length != 2) {
        throw configuration.bad(
            SETTING, where + "expected a key such as 0x1234, or a port GUID and its key");
      }
      Long key = numbers[numbers.length - 1];
      Long before = numbers.length == 1 ? usual : byPort.put(new Guid(numbers[0]), key);
      if (before != null && !before.equals(key)) {
        throw configuration.bad(
            SETTING, where + "an earlier line gives a different key for the same ports");
      }
      usual = numbers.length == 1 ? key : usual;
    }
    if (usual == null && byPort.isEmpty()) {
      throw configuration.bad(SETTING, "it holds no key");
    }
    return new VendorKeys(usual == null ? 0 : usual, byPort);
  }

  /** None if any word is not a number. */
  private static long[] numbers(String line) {
    try {
      return SPACE.splitAsStream(line).mapToLong(InfinibandWiring::number).toArray();
    } catch (NumberFormatException e) {
      return new long[0];
    }
  }
}
