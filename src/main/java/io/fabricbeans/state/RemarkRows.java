package io.fabricbeans.state;

import io.fabricbeans.health.audit.EarlierErrors;
import io.fabricbeans.health.partitions.ExpectedKeys;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PKeyTable;
import io.fabricbeans.model.PortId;
import io.fabricbeans.snapshot.baseline.Location;
import io.fabricbeans.snapshot.baseline.Remarks;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The tables of a baseline's remarks. Most are written whole when they change, which is seldom. */
final class RemarkRows {
  private RemarkRows() {}

  static Remarks read(Sql sql, String fabric) throws SQLException {
    Set<Guid> unaccepted = new HashSet<>();
    sql.query(
        "SELECT guid FROM unaccepted_switch WHERE fabric = ?",
        row -> unaccepted.add(row.guid("guid")),
        fabric);
    Map<Guid, Location> locations = new HashMap<>();
    sql.each(
        "location",
        fabric,
        row -> locations.put(row.guid("guid"), new Location(row.text("rack"), row.text("height"))));
    Set<Remarks.Tolerated> tolerated = new HashSet<>();
    sql.each(
        "tolerated",
        fabric,
        row -> tolerated.add(new Remarks.Tolerated(row.text("kind"), row.port())));
    Set<EarlierErrors> errors = new HashSet<>();
    sql.each(
        "earlier_errors",
        fabric,
        row ->
            errors.add(
                new EarlierErrors(
                    row.port(),
                    Row.known(row.text("counter"), Counter::parse),
                    Long.parseLong(row.text("count")))));
    Map<PortId, PortId> lastPeers = new HashMap<>();
    sql.each("last_peer", fabric, row -> lastPeers.put(row.port(), row.peer()));
    boolean locked =
        !sql.single("SELECT count(*) FROM baseline_lock WHERE fabric = ?", fabric).equals("0");
    return new Remarks(
        locked, unaccepted, locations, tolerated, errors, partitions(sql, fabric), lastPeers);
  }

  private static Map<PortId, ExpectedKeys> partitions(Sql sql, String fabric) throws SQLException {
    Map<PortId, ExpectedKeys> partitions = new HashMap<>();
    Map<String, PKeyTable> shared = new HashMap<>();
    sql.each(
        "expected_keys",
        fabric,
        row ->
            partitions.put(
                row.port(),
                new ExpectedKeys(
                    shared.computeIfAbsent(row.text("keys"), RemarkRows::table),
                    row.flag("may_be_alone"))));
    return partitions;
  }

  private static PKeyTable table(String keys) {
    return new PKeyTable(Row.words(keys).stream().map(Integer::decode).toList());
  }

  /** A row for each port that differs, since every adapter has one. */
  private static void writePartitions(
      Sql sql, String fabric, Map<PortId, ExpectedKeys> before, Map<PortId, ExpectedKeys> now)
      throws SQLException {
    for (PortId port : before.keySet()) {
      if (!now.containsKey(port)) {
        sql.remove("expected_keys", fabric, port);
      }
    }
    for (Map.Entry<PortId, ExpectedKeys> each : now.entrySet()) {
      PortId port = each.getKey();
      if (!each.getValue().equals(before.get(port))) {
        String keys =
            each.getValue().table().keys().stream()
                .map(PKeyTable::show)
                .collect(Collectors.joining(" "));
        sql.put(
            "expected_keys",
            fabric,
            port.node(),
            port.number(),
            keys,
            each.getValue().mayBeAlone());
      }
    }
  }

  static void write(Sql sql, String fabric, Remarks before, Remarks now) throws SQLException {
    writePartitions(sql, fabric, before.partitions(), now.partitions());
    if (before.locked() != now.locked() || !before.unaccepted().equals(now.unaccepted())) {
      sql.clear("baseline_lock", fabric);
      sql.clear("unaccepted_switch", fabric);
      if (now.locked()) {
        sql.put("baseline_lock", fabric);
      }
      for (Guid guid : now.unaccepted()) {
        sql.put("unaccepted_switch", fabric, guid);
      }
    }
    if (!before.locations().equals(now.locations())) {
      sql.clear("location", fabric);
      for (Map.Entry<Guid, Location> each : now.locations().entrySet()) {
        sql.put(
            "location", fabric, each.getKey(), each.getValue().rack(), each.getValue().height());
      }
    }
    if (!before.tolerated().equals(now.tolerated())) {
      sql.clear("tolerated", fabric);
      for (Remarks.Tolerated each : now.tolerated()) {
        sql.put("tolerated", fabric, each.subject().node(), each.subject().number(), each.kind());
      }
    }
    if (!before.lastPeers().equals(now.lastPeers())) {
      sql.clear("last_peer", fabric);
      for (Map.Entry<PortId, PortId> each : now.lastPeers().entrySet()) {
        PortId port = each.getKey();
        PortId peer = each.getValue();
        sql.put("last_peer", fabric, port.node(), port.number(), peer.node(), peer.number());
      }
    }
    if (!before.earlierErrors().equals(now.earlierErrors())) {
      sql.clear("earlier_errors", fabric);
      for (EarlierErrors each : now.earlierErrors()) {
        sql.put(
            "earlier_errors",
            fabric,
            each.port().node(),
            each.port().number(),
            each.counter().label(),
            each.count());
      }
    }
  }
}
