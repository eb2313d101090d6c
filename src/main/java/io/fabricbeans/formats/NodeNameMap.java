package io.fabricbeans.formats;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Text;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The node-name-map that OpenSM and infiniband-diags share: a GUID and a quoted name a line. */
public final class NodeNameMap {
  private static final int MAX_MEBIBYTES = 16;
  private static final String FORM = "a GUID and a name, as in 0x0002c90300001234 \"leaf01\"";
  private static final int MOST_WARNINGS = 10;
  private static final Logger LOG = System.getLogger(NodeNameMap.class.getName());
  private static final Pattern ENTRY =
      Pattern.compile(
          "([^\\s\"#]++)\\s*+(?:\"([^\"]*+)\"\\s*+([^#]*+)|([^\"#]*+))(?:#.*)?", Pattern.DOTALL);

  private NodeNameMap() {}

  /**
   * Reads a map of up to 16 MiB. What infiniband-diags passes over is logged as a warning: a GUID
   * with no name or with a second one, and words after a name.
   */
  public static Map<Guid, String> read(Path file) throws FormatException {
    Map<Guid, String> names = new HashMap<>();
    List<String> warnings = new ArrayList<>();
    Line.forEach(
        file,
        MAX_MEBIBYTES,
        line -> {
          if (!line.isComment()) {
            add(line, names).ifPresent(problem -> warnings.add(line.error(problem).getMessage()));
          }
        });
    warnings.stream()
        .limit(MOST_WARNINGS)
        .forEach(warning -> LOG.log(Level.WARNING, () -> warning));
    return Collections.unmodifiableMap(names);
  }

  /** Gives what to warn of, if anything. */
  private static Optional<String> add(Line line, Map<Guid, String> names) throws FormatException {
    Matcher entry = ENTRY.matcher(line.text());
    if (!entry.matches()) {
      throw line.expected(FORM);
    }
    Guid guid = Guid.parse(entry.group(1)).orElseThrow(() -> line.expected(FORM));
    String name = Text.oneLine(entry.group(2) != null ? entry.group(2) : entry.group(4));
    if (name.isEmpty()) {
      return Optional.of(guid + " has no name, so the line is skipped");
    }
    String earlier = names.putIfAbsent(guid, name);
    if (earlier != null && !earlier.equals(name)) {
      return Optional.of(guid + " keeps its first name, \"" + earlier + "\"");
    }
    return Optional.ofNullable(entry.group(3))
        .filter(rest -> !rest.isBlank())
        .map(rest -> "what follows the quoted name is ignored");
  }
}
