package io.fabricbeans.state;

import io.fabricbeans.model.Link;
import io.fabricbeans.model.PortId;
import io.fabricbeans.snapshot.links.Drop;
import io.fabricbeans.snapshot.links.LinkHistory;
import io.fabricbeans.snapshot.links.PortHistories;
import io.fabricbeans.snapshot.links.PortHistory;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The tables {@code port_history} and {@code link_drop}. */
final class LinkHistoryRows {
  private static final String PORTS = "port_history";
  private static final String DROPS = "link_drop";

  private LinkHistoryRows() {}

  static LinkHistory read(Sql sql, String fabric) throws SQLException {
    Map<PortId, PortHistory> ports = new HashMap<>();
    sql.each(
        PORTS,
        fabric,
        row ->
            ports.put(
                row.port(),
                new PortHistory(
                    row.flag("linked"),
                    row.time("changed_at"),
                    row.number("drop_count"),
                    row.integer("uncounted"),
                    row.flag("recabled"))));
    Map<Link, List<Drop>> drops = new HashMap<>();
    sql.query(
        "SELECT * FROM " + DROPS + " WHERE fabric = ? ORDER BY julianday(at), position",
        row ->
            drops
                .computeIfAbsent(new Link(row.port(), row.peer()), link -> new ArrayList<>())
                .add(drop(row)),
        fabric);
    return new LinkHistory(new PortHistories(ports), drops);
  }

  static void write(Sql sql, String fabric, LinkHistory before, LinkHistory now)
      throws SQLException {
    for (PortId port : now.ports().mayDifferFrom(before.ports())) {
      PortHistory history = now.of(port);
      if (history == null) {
        sql.remove(PORTS, fabric, port);
      } else if (!history.equals(before.of(port))) {
        sql.put(
            PORTS,
            fabric,
            port.node(),
            port.number(),
            history.linked(),
            history.changedAt(),
            history.dropCount(),
            history.uncounted(),
            history.recabled());
      }
    }
    for (Map.Entry<Link, List<Drop>> each : before.drops().entrySet()) {
      if (!each.getValue().equals(now.drops().get(each.getKey()))) {
        remove(sql, fabric, each.getKey());
      }
    }
    for (Map.Entry<Link, List<Drop>> each : now.drops().entrySet()) {
      if (!each.getValue().equals(before.drops().get(each.getKey()))) {
        put(sql, fabric, each.getKey(), each.getValue());
      }
    }
  }

  private static void remove(Sql sql, String fabric, Link link) throws SQLException {
    sql.update(
        "DELETE FROM "
            + DROPS
            + " WHERE fabric = ? AND guid = ? AND port = ? AND peer_guid = ? AND peer_port = ?",
        fabric,
        link.first().node(),
        link.first().number(),
        link.second().node(),
        link.second().number());
  }

  private static void put(Sql sql, String fabric, Link link, List<Drop> drops) throws SQLException {
    for (int position = 0; position < drops.size(); position++) {
      Drop drop = drops.get(position);
      sql.put(
          DROPS,
          fabric,
          link.first().node(),
          link.first().number(),
          link.second().node(),
          link.second().number(),
          position,
          drop.at(),
          drop.endedAt(),
          drop.evidence().stream()
              .sorted()
              .map(LinkHistoryRows::name)
              .collect(Collectors.joining(" ")));
    }
  }

  private static Drop drop(Row row) throws SQLException {
    return new Drop(
        row.time("at"),
        row.optional("ended_at", Instant::parse),
        Row.words(row.text("evidence")).stream()
            .map(word -> Row.known(word, LinkHistoryRows::evidence))
            .collect(Collectors.toSet()));
  }

  private static Optional<Drop.Evidence> evidence(String name) {
    return Stream.of(Drop.Evidence.values()).filter(each -> name(each).equals(name)).findAny();
  }

  /** Spelt out, so that renaming a constant cannot change the format. */
  private static String name(Drop.Evidence evidence) {
    return switch (evidence) {
      case DISABLED -> "disabled";
      case SWITCH_LOST -> "switch-lost";
      case WHOLE_SWITCH -> "whole-switch";
      case FELL_BACK -> "fell-back";
      case LOSSY_SWITCH -> "lossy-switch";
      case FROM_BOOT_SPEED -> "from-boot-speed";
      case TO_BOOT_SPEED -> "to-boot-speed";
      case COUNTERS_CLEARED -> "counters-cleared";
      case NEW_DESCRIPTION -> "new-description";
      case WHOLE_HOST -> "whole-host";
      case UNSETTLED -> "unsettled";
      case UNTIMED -> "untimed";
      case WHILE_FLAPPING -> "while-flapping";
    };
  }
}
