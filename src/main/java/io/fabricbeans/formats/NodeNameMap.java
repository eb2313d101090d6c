package io.fabricbeans.formats;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Text;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The node-name-map that OpenSM and infiniband-diags share: a GUID and a quoted name a line. */
public final class NodeNameMap {
  private static final int MAX_MEBIBYTES = 16;
  private static final String FORM = "a GUID and a name, as in 0x0002c90300001234 \"leaf01\"";
  private static final Pattern ENTRY =
      Pattern.compile("([^\\s\"]++)\\s*+(?:\"([^\"]*+)\"|([^\"#]++))\\s*+(?:#.*)?", Pattern.DOTALL);

  private NodeNameMap() {}

  /** Reads a map of up to 16 MiB. Two different names for one GUID are an error. */
  public static Map<Guid, String> read(Path file) throws FormatException {
    Map<Guid, String> names = new HashMap<>();
    Line.forEach(
        file,
        MAX_MEBIBYTES,
        line -> {
          if (!line.isComment()) {
            add(line, names);
          }
        });
    return Collections.unmodifiableMap(names);
  }

  private static void add(Line line, Map<Guid, String> names) throws FormatException {
    Matcher entry = ENTRY.matcher(line.text());
    if (!entry.matches()) {
      throw line.expected(FORM);
    }
    Guid guid = Guid.parse(entry.group(1)).orElseThrow(() -> line.expected(FORM));
    String name = Text.oneLine(entry.group(2) != null ? entry.group(2) : entry.group(3));
    if (name.isEmpty()) {
      throw line.error("the name of " + guid + " is empty");
    }
    String earlier = names.putIfAbsent(guid, name);
    if (earlier != null && !earlier.equals(name)) {
      throw line.error(guid + " is already named \"" + earlier + "\"");
    }
  }
}
