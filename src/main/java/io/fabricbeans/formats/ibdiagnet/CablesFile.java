package io.fabricbeans.formats.ibdiagnet;

import io.fabricbeans.formats.FormatException;
import io.fabricbeans.formats.Line;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Gathers {@code .cables}, which has a paragraph for each end of a cable. */
final class CablesFile implements Line.Handler {
  private static final Pattern HEADING =
      Pattern.compile("(?i)Port=(\\d{1,3})\\s+Lid=\\S+\\s+GUID=(0x\\p{XDigit}{1,16})\\b.*");
  private static final int MOST_VALUES = 500;

  private final Map<PortId, ListedCable> cables = new HashMap<>();
  private @Nullable PortId port;
  private @Nullable Cells paragraph;

  @Override
  public void accept(Line line) throws FormatException {
    Matcher heading = HEADING.matcher(line.text());
    int colon = line.text().indexOf(':');
    if (heading.matches()) {
      close();
      port =
          new PortId(
              Guid.parse(heading.group(2)).orElseThrow(), Integer.parseInt(heading.group(1)));
      paragraph = new Cells(line, new HashMap<>(), new ArrayList<>());
      TopologyTables.limit(line, cables.size());
    } else if (paragraph != null && colon > 0 && paragraph.values().size() < MOST_VALUES) {
      paragraph
          .columns()
          .putIfAbsent(Cells.key(line.text().substring(0, colon)), paragraph.values().size());
      paragraph.values().add(line.text().substring(colon + 1));
    }
  }

  private void close() {
    ListedCable cable = paragraph == null ? null : ListedCable.of(paragraph);
    if (port != null && cable != null) {
      cables.put(port, cable);
    }
    paragraph = null;
  }

  /** By the port's own GUID, which on an adapter may differ from the node's. */
  Map<PortId, ListedCable> cables() {
    close();
    return cables;
  }
}
