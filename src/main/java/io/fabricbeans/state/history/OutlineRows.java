package io.fabricbeans.state.history;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.NodeKind;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.TimeSpan;
import io.fabricbeans.snapshot.Outline;
import io.fabricbeans.snapshot.Outline.Device;
import io.fabricbeans.snapshot.Outline.End;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.physical.PhysicalTable;
import io.fabricbeans.state.Sql;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The tables {@code device} and {@code link_end}: a row for each time in which one stayed as it
 * was. Used by the file's thread alone.
 */
final class OutlineRows {
  private static final String DEVICE = " WHERE fabric = ? AND guid = ? AND to_ms IS NULL";
  private static final String END = " WHERE fabric = ? AND guid = ? AND port = ? AND to_ms IS NULL";

  private final String fabric;

  // What the lasting rows were made from, in that generation of the file.
  private Inventory inventory = Inventory.EMPTY;
  private PhysicalTable physical = PhysicalTable.EMPTY;
  private int generation = -1;

  OutlineRows(String fabric) {
    this.fabric = fabric;
  }

  /** Makes the lasting rows agree with a snapshot. */
  void update(Sql sql, Snapshot snapshot, Instant at, int fileGeneration) throws SQLException {
    boolean known = generation == fileGeneration;
    Set<Guid> nodes = known ? touched(snapshot) : snapshot.topology().nodes().keySet();
    Outline before =
        known ? Outline.of(inventory, physical, nodes) : read(sql, fabric, Long.MAX_VALUE);
    Outline now = Outline.of(snapshot.inventory(), snapshot.physical(), nodes);
    for (Guid guid : differing(before.devices(), now.devices())) {
      write(sql, guid, before.devices().get(guid), now.devices().get(guid), at.toEpochMilli());
    }
    for (PortId port : differing(before.ends(), now.ends())) {
      write(sql, port, before.ends().get(port), now.ends().get(port), at.toEpochMilli());
    }
    inventory = snapshot.inventory();
    physical = snapshot.physical();
    generation = fileGeneration;
  }

  /** The nodes that may differ from their rows. */
  @SuppressWarnings("ReferenceEquality") // what did not change is the same object
  private Set<Guid> touched(Snapshot snapshot) {
    PhysicalTable.Changes learnt = snapshot.physical().changesSince(physical);
    Set<Guid> nodes = new HashSet<>(learnt.devices().keySet());
    learnt.cables().keySet().forEach(port -> nodes.add(port.node()));
    if (snapshot.inventory() != inventory) {
      boolean renamed = snapshot.names() != inventory.names();
      Stream.concat(
              inventory.topology().nodes().keySet().stream(),
              snapshot.topology().nodes().keySet().stream())
          .filter(
              guid -> renamed || inventory.topology().node(guid) != snapshot.topology().node(guid))
          .forEach(nodes::add);
    }
    return nodes;
  }

  private static <K> List<K> differing(Map<K, ?> before, Map<K, ?> now) {
    return Stream.concat(
            before.keySet().stream().filter(key -> !now.containsKey(key)),
            now.keySet().stream().filter(key -> !Objects.equals(before.get(key), now.get(key))))
        .toList();
  }

  /** Firmware that is first read is taken to have been there since the row began. */
  private void write(Sql sql, Guid guid, @Nullable Device before, @Nullable Device now, long millis)
      throws SQLException {
    if (now != null
        && new Device(now.kind(), now.name(), now.shown(), now.host(), null).equals(before)) {
      sql.update("UPDATE device SET firmware = ?" + DEVICE, now.firmware(), fabric, guid);
      return;
    }
    if (before != null) {
      sql.update("UPDATE device SET to_ms = max(from_ms, ?)" + DEVICE, millis, fabric, guid);
    }
    if (now != null) {
      sql.put(
          "device",
          fabric,
          guid,
          now.kind().name(),
          now.name(),
          now.shown(),
          now.host(),
          now.firmware(),
          millis,
          null);
    }
  }

  /** A serial number that is first read is taken to have been there since the row began. */
  private void write(Sql sql, PortId port, @Nullable End before, @Nullable End now, long millis)
      throws SQLException {
    if (now != null && new End(now.peer(), now.rate(), null).equals(before)) {
      sql.update(
          "UPDATE link_end SET serial = ?" + END,
          now.serialNumber(),
          fabric,
          port.node(),
          port.number());
      return;
    }
    if (before != null) {
      sql.update(
          "UPDATE link_end SET to_ms = max(from_ms, ?)" + END,
          millis,
          fabric,
          port.node(),
          port.number());
    }
    if (now != null) {
      sql.put(
          "link_end",
          fabric,
          port.node(),
          port.number(),
          now.peer().node(),
          now.peer().number(),
          now.rate(),
          now.serialNumber(),
          millis,
          null);
    }
  }

  /**
   * When the rows begin, or null if there are none. What ended before the history's start has been
   * dropped.
   */
  static @Nullable Instant start(Sql sql, String fabric) throws SQLException {
    String millis =
        sql.single(
            "SELECT coalesce(max((SELECT min(from_ms) FROM device WHERE fabric = ?1), (SELECT"
                + " min(from_ms) FROM watched WHERE fabric = ?1)), '')",
            fabric);
    return millis.isEmpty() ? null : Instant.ofEpochMilli(Long.parseLong(millis));
  }

  /** The parts of the span in which a port had no link, as far back as the rows reach. */
  static List<TimeSpan> withoutLink(Sql sql, String fabric, PortId port, TimeSpan span)
      throws SQLException {
    Instant start = start(sql, fabric);
    if (start == null) {
      return List.of();
    }
    String ofPort =
        "SELECT from_ms, %s AS to_ms FROM link_end WHERE fabric = ?1 AND guid = ?2 AND port = ?3";
    List<TimeSpan> linked = new ArrayList<>();
    // Each half has an index of its own.
    sql.query(
        ofPort.formatted("to_ms")
            + " AND to_ms > ?4 UNION ALL "
            + ofPort.formatted(Long.MAX_VALUE)
            + " AND link_end.to_ms IS NULL ORDER BY from_ms",
        row -> linked.add(row.span()),
        fabric,
        port.node(),
        port.number(),
        span.from().toEpochMilli());
    return new TimeSpan(start, Instant.MAX).within(span).without(linked);
  }

  static Outline read(Sql sql, String fabric, long atMillis) throws SQLException {
    String then = " WHERE fabric = ?1 AND from_ms <= ?2 AND (to_ms IS NULL OR to_ms > ?2)";
    Map<Guid, Device> devices = new HashMap<>();
    Map<PortId, End> ends = new HashMap<>();
    sql.query(
        "SELECT * FROM device" + then,
        row ->
            devices.put(
                row.guid("guid"),
                new Device(
                    NodeKind.valueOf(row.text("kind")),
                    row.text("name"),
                    row.text("shown"),
                    row.optionalText("host"),
                    row.optional("firmware", String::intern))),
        fabric,
        atMillis);
    sql.query(
        "SELECT * FROM link_end" + then,
        row ->
            ends.put(
                row.port(),
                new End(
                    row.peer(), row.optional("rate", String::intern), row.optionalText("serial"))),
        fabric,
        atMillis);
    return new Outline(devices, ends);
  }
}
