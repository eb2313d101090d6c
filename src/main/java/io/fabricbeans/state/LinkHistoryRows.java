package io.fabricbeans.state;

import io.fabricbeans.model.PortId;
import io.fabricbeans.snapshot.links.LinkHistory;
import io.fabricbeans.snapshot.links.PortHistory;
import java.sql.SQLException;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The table {@code port_history}. */
final class LinkHistoryRows {
  private static final String TABLE = "port_history";

  private LinkHistoryRows() {}

  static LinkHistory read(Sql sql, String fabric) throws SQLException {
    Map<PortId, PortHistory> ports = new HashMap<>();
    sql.each(
        TABLE,
        fabric,
        row ->
            ports.put(
                row.port(),
                new PortHistory(
                    row.flag("linked"),
                    row.time("changed_at"),
                    Row.words(row.text("drops")).stream().map(LinkHistoryRows::drop).toList(),
                    row.number("drop_count"),
                    row.integer("uncounted"),
                    row.optional("flapping_since", Instant::parse),
                    row.optional("interrupted_at", Instant::parse))));
    return new LinkHistory(ports);
  }

  static void write(Sql sql, String fabric, LinkHistory before, LinkHistory now)
      throws SQLException {
    for (PortId port : before.ports().keySet()) {
      if (now.of(port) == null) {
        sql.remove(TABLE, fabric, port);
      }
    }
    for (Map.Entry<PortId, PortHistory> each : now.ports().entrySet()) {
      PortId port = each.getKey();
      PortHistory history = each.getValue();
      if (!history.equals(before.of(port))) {
        sql.put(
            TABLE,
            fabric,
            port.node(),
            port.number(),
            history.linked(),
            history.changedAt(),
            history.drops().stream()
                .map(drop -> name(drop.cause()) + "@" + drop.at())
                .collect(Collectors.joining(" ")),
            history.dropCount(),
            history.uncounted(),
            history.flappingSince(),
            history.interruptedAt());
      }
    }
  }

  private static PortHistory.Drop drop(String text) {
    String[] parts = text.split("@", 2);
    return new PortHistory.Drop(
        Instant.parse(parts[1]), Row.known(parts[0], LinkHistoryRows::cause));
  }

  private static Optional<PortHistory.Cause> cause(String name) {
    return Stream.of(PortHistory.Cause.values()).filter(each -> name(each).equals(name)).findAny();
  }

  /** Spelt out, so that renaming a constant cannot change the format. */
  private static String name(PortHistory.Cause cause) {
    return switch (cause) {
      case CABLE -> "cable";
      case BOOT -> "boot";
      case SWITCH_LOST -> "switch-lost";
      case OWN_SWITCH_RESTARTED -> "own-switch-restarted";
      case PEER_SWITCH_RESTARTED -> "peer-switch-restarted";
    };
  }
}
