package io.fabricbeans.formats;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Lid;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.Speed;
import io.fabricbeans.model.Width;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One end of a cable as a topology file declares it. What the line leaves out is null.
 *
 * @param peerId the quoted name of the node at the other end
 */
record CableEntry(Line line, End near, String peerId, End far, @Nullable LinkRate rate) {
  static final int MAX_PORT = 254;

  private static final int MAX_LMC = 7;

  // A chassis adds the number on its faceplate, as in [13][ext 6], and ibdiagnet adds a label, as
  // in [3](1/2/1). Where one pair of brackets could be a label or a port GUID, it is the GUID.
  private static final String LABEL =
      "\\((?:[\\w-]++(?:/[\\w-]++)++|\\d{1,3}|(?:sw|FNM|P)\\w*+)\\)";
  private static final String END =
      "\\[\\s*+(\\d++)\\s*+](?:\\[ext \\d++])?\\s*+(?:"
          + LABEL
          + "\\s*+)??(?:\\((?:0x)?(\\p{XDigit}{1,16})\\))?\\s*+";
  private static final Pattern CABLE =
      Pattern.compile(
          END
              + "\"([^\"]++)\"\\s*+(?:"
              + END
              + ")?((?:\\w=\\d++\\s*+)*+)(?:(?:#|(?=\\d{1,2}x[\\w.]++\\s*+(?:#|$)))(.*))?",
          Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
  private static final Pattern LID =
      Pattern.compile("\\blid\\s++(\\d++)(?:\\s++lmc\\s++(\\d++))?", Pattern.CASE_INSENSITIVE);
  private static final Pattern RATE =
      Pattern.compile(
          "(?<!\\S)(1|2|3|4|8|12|\\?\\?)x(\\p{Alpha}DR\\d*+|25G|12\\.5G|\\d{1,3}|\\?++)(?!\\S)",
          Pattern.CASE_INSENSITIVE);
  private static final Pattern OPTION = Pattern.compile("(\\w)=(\\d++)");

  /** What a line says about one of the two ports. */
  record End(int port, @Nullable Guid portGuid, @Nullable Lid lid, int lmc) {
    /** Takes the LID and LMC from a part of a comment that holds no description. */
    static End of(Line line, int port, @Nullable Guid portGuid, String remark)
        throws FormatException {
      Matcher found = LID.matcher(remark);
      if (!found.find()) {
        return new End(port, portGuid, null, 0);
      }
      int lid = line.integer("a LID", found.group(1), 0, 0xFFFF);
      int lmc = found.group(2) == null ? 0 : line.integer("an LMC", found.group(2), 0, MAX_LMC);
      return new End(port, portGuid, Lid.unicast(lid), lmc);
    }
  }

  static CableEntry parse(Line line) throws FormatException {
    Matcher cable = CABLE.matcher(line.text());
    if (!cable.matches()) {
      throw line.expected("a cable, as in [1] \"leaf01\"[7]");
    }
    // A description may hold anything, quotes too, so only what lies outside them all counts.
    String comment = Objects.requireNonNullElse(cable.group(7), "");
    int quote = comment.indexOf('"');
    String before = quote < 0 ? comment : comment.substring(0, quote);
    String after = comment.substring(comment.lastIndexOf('"') + 1);
    int nearPort = line.integer("a port number", cable.group(1), 1, MAX_PORT);
    int farPort =
        cable.group(4) == null ? 1 : line.integer("a port number", cable.group(4), 1, MAX_PORT);
    return new CableEntry(
        line,
        End.of(line, nearPort, guid(cable.group(2)), before),
        cable.group(3),
        End.of(line, farPort, guid(cable.group(5)), quote < 0 ? "" : after),
        rate(line, after, cable.group(6)));
  }

  /** The same cable as its other end would declare it. */
  CableEntry reversed(String nearId) {
    return new CableEntry(line, far, nearId, near, rate);
  }

  private static @Nullable Guid guid(@Nullable String digits) {
    return digits == null ? null : Guid.ofDigits(digits);
  }

  static @Nullable LinkRate rate(Line line, String remark, String options) throws FormatException {
    Matcher rate = RATE.matcher(remark);
    if (!rate.find()) {
      return options.isEmpty() ? null : rateOfOptions(line, options);
    }
    Width width = Width.parse(rate.group(1) + "X").orElse(Width.unknown(0));
    String speed = rate.group(2);
    if (speed.chars().anyMatch(Character::isLetter)) {
      return new LinkRate(
          width, Speed.parse(speed).orElseThrow(() -> line.error(speed + " is not a link speed")));
    }
    return new LinkRate(width, Speed.unknown(speed.startsWith("?") ? 0 : Integer.parseInt(speed)));
  }

  /** ibsim's examples give a width as w=1, w=4 or w=12. Its other options are bit masks. */
  private static LinkRate rateOfOptions(Line line, String options) throws FormatException {
    Matcher option = OPTION.matcher(options.strip());
    if (option.matches()
        && option.group(1).equalsIgnoreCase("w")
        && Set.of("1", "4", "12").contains(option.group(2))) {
      return new LinkRate(Width.parse(option.group(2) + "X").orElseThrow(), Speed.SDR);
    }
    throw line.error(
        "of ibsim's options only w=1, w=4 and w=12 are read; give the rate as in # 4xHDR");
  }
}
