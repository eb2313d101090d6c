package io.fabricbeans.infiniband.keys;

import io.fabricbeans.formats.FormatException;
import io.fabricbeans.formats.Line;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The lines of one kind of file in OpenSM's cache.
 *
 * @param form what a line looks like, for messages, which never quote the file
 * @param fullWidth how OpenSM ends a line, which shows that the line is whole without its line end
 */
record KeyFileFormat<K, V>(
    String form, Pattern pattern, Pattern fullWidth, Function<Matcher, Map.Entry<K, V>> entry) {
  static final int MAX_MEBIBYTES = 64;
  private static final int MAX_LINE = 1000;
  private static final String HEX = "0[xX](\\p{XDigit}{1,16})";
  private static final String LID = "0[xX](\\p{XDigit}{1,4})";
  private static final String PORT = HEX + ":(\\d{1,3})";

  /** The key of each port GUID. */
  static final KeyFileFormat<Guid, Long> KEYS =
      new KeyFileFormat<>(
          "0xPORTGUID 0xKEY",
          words(HEX, HEX),
          Pattern.compile("\\p{XDigit}{16}$"),
          line -> Map.entry(new Guid(hex(line, 1)), hex(line, 2)));

  /** The port GUID behind each port, which is named by its own port GUID and its number. */
  static final KeyFileFormat<PortId, Guid> NEIGHBORS =
      new KeyFileFormat<>(
          "0xPORTGUID:PORT 0xPORTGUID:PORT",
          words(PORT, PORT),
          Pattern.compile("\\d$"),
          line ->
              Map.entry(
                  new PortId(new Guid(hex(line, 1)), Integer.parseInt(line.group(2))),
                  new Guid(hex(line, 3))));

  /** The first LID of each port GUID. */
  static final KeyFileFormat<Guid, Integer> LIDS =
      new KeyFileFormat<>(
          "0xPORTGUID 0xLID 0xLID",
          words(HEX, LID, LID),
          Pattern.compile("\\p{XDigit}$"),
          line -> Map.entry(new Guid(hex(line, 1)), (int) hex(line, 2)));

  private static Pattern words(String... words) {
    return Pattern.compile(String.join("\\s+", words) + "\\s*(#.*)?");
  }

  private static long hex(Matcher line, int group) {
    return Long.parseUnsignedLong(line.group(group), 16);
  }

  Map<K, V> read(String source, byte[] bytes) throws IOException, FormatException {
    Map<K, V> entries = new HashMap<>();
    List<Line> last = new ArrayList<>(1);
    Line.forEach(
        source,
        new ByteArrayInputStream(bytes),
        MAX_MEBIBYTES,
        MAX_LINE,
        line -> {
          last.clear();
          if (!line.isComment()) {
            enter(line, entries);
            last.add(line);
          }
        });
    for (Line line : last) {
      // A key that has lost its last digits is still a number.
      if (!Character.isWhitespace(bytes[bytes.length - 1])
          && !line.text().contains("#")
          && !fullWidth.matcher(line.text()).find()) {
        throw line.error("the line may have been cut short: end the line, or write all 16 digits");
      }
    }
    return entries;
  }

  private void enter(Line line, Map<K, V> entries) throws FormatException {
    Matcher matcher = pattern.matcher(line.text());
    if (!matcher.matches()) {
      throw line.error("expected " + form);
    }
    Map.Entry<K, V> read = entry.apply(matcher);
    V before = entries.put(read.getKey(), read.getValue());
    if (before != null && !before.equals(read.getValue())) {
      throw line.error("an earlier line gives the same port another value");
    }
  }
}
