package io.fabricbeans.formats;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Lid;
import io.fabricbeans.model.Notice;
import io.fabricbeans.model.TrapKind;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The lines of OpenSM's log. Each pattern starts where its message does, since other messages quote
 * node descriptions, which may say anything.
 */
final class OpenSmGrammar {
  /** Date, time, microseconds, thread and level. */
  private static final Pattern HEADER =
      Pattern.compile("[A-Za-z]{3} [\\d: ]{10,32}\\[\\p{XDigit}{1,16}] 0x\\p{XDigit}{2} -> ");

  /** What the log_prefix option puts before every message. */
  private static final String PREFIX = "(?:(?:(?!: ).){1,100}: )?";

  private static final String RECEIVED = PREFIX + "\\w*trap\\w*: Received ";
  private static final Pattern ANY_TRAP = Pattern.compile(RECEIVED + "\\w+ Notice\\b.*");

  /** Early versions write the type and the LID in hex. Other versions may add fields anywhere. */
  private static final Pattern TRAP =
      Pattern.compile(
          RECEIVED
              + "(?>Generic Notice .*?\\bnum:(?<number>\\d{1,5})\\b|Vendor Notice"
              + " .*?\\bdev:(?<device>\\d{1,5})\\b)(?>.*? from"
              + " LID:(?:0x(?<hexLid>\\p{XDigit}{1,4})|(?<lid>\\d{1,5}))\\b)(?>(?: (?!TID:)\\S+)*?"
              + " Port (?<port>\\d{1,3})\\b)?.*? TID:0x\\p{XDigit}{16}(?:\\W.*)?");

  private static final Pattern BOUND =
      Pattern.compile(
          PREFIX
              + "osm_(?:opensm_bind: Setting IS_SM on port"
              + "|vendor_bind: (?:Mgmt class 0x81 binding to port GUID|Binding to port))"
              + " 0x(\\p{XDigit}{1,16})");

  private static final Pattern ROLE =
      Pattern.compile(
          PREFIX
              + "(?:(?<started>OpenSM (?:Rev:)?[\\w.+~-]*\\d[\\w.+~-]*)"
              + "|(?<master>Entering MASTER state|SUBNET UP)"
              + "|(?<exited>Exiting SM)"
              + "|Entering (?:DISCOVERING|STANDBY|NOTACTIVE) state)");

  private static final String ENGINE_NAME = "[\\w.-]{1,32}";
  private static final Pattern ENGINE =
      Pattern.compile(
          PREFIX
              + "(?:osm_ucast_mgr_process: (?<routed>"
              + ENGINE_NAME
              + ") tables configured on all switches"
              + "|ucast_mgr_route: (?<failed>"
              + ENGINE_NAME
              + "): cannot build (?:lid matrices|fwd tables)\\.?"
              + "|setup_routing_engine: cannot find or setup routing engine '(?<unknown>"
              + ENGINE_NAME
              + ")')");

  private OpenSmGrammar() {}

  static Optional<OpenSmLine> parse(String line) {
    Matcher header = HEADER.matcher(line);
    if (!header.lookingAt()) {
      return Optional.empty();
    }
    String message = line.substring(header.end());
    Matcher trap = TRAP.matcher(message);
    if (trap.matches()) {
      return Optional.of(new OpenSmLine.Trap(notice(trap)));
    }
    Matcher bound = BOUND.matcher(message);
    if (bound.matches()) {
      return Optional.of(new OpenSmLine.Bound(Guid.ofDigits(bound.group(1))));
    }
    Matcher engine = ENGINE.matcher(message);
    if (engine.matches()) {
      return Optional.of(engine(engine));
    }
    Matcher role = ROLE.matcher(message);
    return role.matches() ? Optional.of(role(role)) : Optional.empty();
  }

  static boolean tellsOfTrap(String line) {
    Matcher header = HEADER.matcher(line);
    return header.lookingAt() && ANY_TRAP.matcher(line.substring(header.end())).matches();
  }

  private static OpenSmLine.Role role(Matcher line) {
    if (line.group("started") != null) {
      return OpenSmLine.Role.STARTED;
    }
    if (line.group("master") != null) {
      return OpenSmLine.Role.MASTER;
    }
    return line.group("exited") != null ? OpenSmLine.Role.EXITED : OpenSmLine.Role.NOT_MASTER;
  }

  private static OpenSmLine.Engine engine(Matcher line) {
    if (line.group("routed") != null) {
      return new OpenSmLine.Engine(line.group("routed"), OpenSmLine.Engine.Outcome.ROUTED);
    }
    return line.group("failed") != null
        ? new OpenSmLine.Engine(line.group("failed"), OpenSmLine.Engine.Outcome.FAILED)
        : new OpenSmLine.Engine(line.group("unknown"), OpenSmLine.Engine.Outcome.NOT_SET_UP);
  }

  private static Notice notice(Matcher line) {
    int source =
        line.group("lid") != null
            ? Integer.parseInt(line.group("lid"))
            : HexFormat.fromHexDigits(line.group("hexLid"));
    Lid lid = Lid.unicast(source);
    if (line.group("device") != null) {
      return new Notice(TrapKind.VENDOR, Integer.parseInt(line.group("device")), lid, null, null);
    }
    int number = Integer.parseInt(line.group("number"));
    TrapKind kind = TrapKind.of(number);
    // These two have a meaning on Omni-Path alone.
    if (kind == TrapKind.LINK_WIDTH_DOWNGRADE || kind == TrapKind.COST_MATRIX_CHANGE) {
      kind = TrapKind.UNKNOWN;
    }
    String port = line.group("port");
    return new Notice(kind, number, lid, port == null ? null : Integer.valueOf(port), null);
  }
}
