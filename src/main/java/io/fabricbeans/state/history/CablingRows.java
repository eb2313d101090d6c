package io.fabricbeans.state.history;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.fabricbeans.model.Link;
import io.fabricbeans.model.TimeSpan;
import io.fabricbeans.snapshot.baseline.Cable;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.state.Sql;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The table {@code cabling}: who was cabled to what, and when. */
final class CablingRows {
  /** The rows of the fabric ?1 with an end in the port ?2, ?3 or the port ?4, ?5. */
  private static final String AT_EITHER_PORT =
      "+fabric = ?1 AND ((guid = ?2 AND port = ?3) OR (guid = ?4 AND port = ?5)"
          + " OR (peer_guid = ?2 AND peer_port = ?3) OR (peer_guid = ?4 AND peer_port = ?5))";

  /** The row in which those two are still cabled to each other. */
  private static final String LASTING =
      "+fabric = ?1 AND guid = ?2 AND port = ?3 AND peer_guid = ?4 AND peer_port = ?5 AND to_ms IS"
          + " NULL";

  /** Ends rows at ?6. One that has ended already is counted, and stays as it is. */
  private static final String END =
      "UPDATE cabling SET to_ms = coalesce(to_ms, max(?6, coalesce(from_ms, ?6))) WHERE ";

  private CablingRows() {}

  /**
   * What makes the table agree with an inventory. A cable begins when its link is first seen. It
   * ends when one of its ports has another, or when the baseline lets it go.
   *
   * @param before what the table agrees with, or null if that is not known
   */
  @SuppressWarnings("ReferenceEquality") // a baseline that did not change is the same object
  static HistoryFile.Write update(
      String fabric, @Nullable Inventory before, Inventory now, Instant at) {
    if (before == null) {
      return (sql, offset) -> compare(sql, fabric, now, at.plus(offset));
    }
    // Worked out here, so that a write which waits for the disk holds no inventory.
    List<PastCable> seen = up(now, link -> !isUp(link, before) || renamed(link, before, now));
    List<Link> letGo =
        before.baseline() == now.baseline()
            ? List.of()
            : gone(before.baseline().cables().map(Cable::link), now);
    return (sql, offset) -> write(sql, fabric, letGo, seen, at.plus(offset));
  }

  /** The cables that have ended or have followed another, in order of their starts. */
  static List<PastCable> changed(Sql sql, String fabric) throws SQLException {
    return read(sql, fabric, "from_ms IS NOT NULL OR to_ms IS NOT NULL");
  }

  private static List<PastCable> read(Sql sql, String fabric, String condition)
      throws SQLException {
    List<PastCable> cables = new ArrayList<>();
    sql.query(
        "SELECT * FROM cabling WHERE (" + condition + ") AND fabric = ? ORDER BY from_ms, rowid",
        row ->
            cables.add(
                new PastCable(
                    new Link(row.port(), row.peer()),
                    new PastCable.LastKnown(row.text("name"), row.flag("is_switch")),
                    new PastCable.LastKnown(row.text("peer_name"), row.flag("peer_is_switch")),
                    row.optionalText("host"),
                    new TimeSpan(
                        requireNonNullElse(row.optionalMillis("from_ms"), Instant.MIN),
                        requireNonNullElse(row.optionalMillis("to_ms"), Instant.MAX)))),
        fabric);
    return cables;
  }

  private static void write(
      Sql sql, String fabric, List<Link> letGo, List<PastCable> seen, Instant at)
      throws SQLException {
    for (Link link : letGo) {
      sql.update(END + LASTING, values(fabric, link, at.toEpochMilli()));
    }
    for (PastCable cable : seen) {
      lay(sql, fabric, cable, at.toEpochMilli());
    }
  }

  private static List<PastCable> up(Inventory inventory, Predicate<Link> wanted) {
    return inventory
        .topology()
        .ports()
        .filter(port -> port.peer() != null && port.id().compareTo(port.peer()) < 0)
        .map(port -> new Link(port.id(), requireNonNull(port.peer())))
        .filter(wanted)
        .map(link -> PastCable.of(link, inventory))
        .toList();
  }

  private static void lay(Sql sql, String fabric, PastCable cable, long millis)
      throws SQLException {
    Link link = cable.link();
    String names = "UPDATE cabling SET name = ?6, peer_name = ?7, host = ?8 WHERE ";
    if (sql.update(
            names + LASTING,
            values(fabric, link, cable.first().name(), cable.second().name(), cable.host()))
        > 0) {
      return;
    }
    int earlier = sql.update(END + AT_EITHER_PORT, values(fabric, link, millis));
    insert(sql, fabric, cable, earlier > 0 ? millis : null);
  }

  private static void insert(Sql sql, String fabric, PastCable cable, @Nullable Long from)
      throws SQLException {
    Link link = cable.link();
    sql.put(
        "cabling",
        fabric,
        link.first().node(),
        link.first().number(),
        cable.first().name(),
        cable.first().isSwitch(),
        link.second().node(),
        link.second().number(),
        cable.second().name(),
        cable.second().isSwitch(),
        cable.host(),
        from,
        null);
  }

  /** Holds the whole table against the inventory, as at the start of a run. */
  private static void compare(Sql sql, String fabric, Inventory now, Instant at)
      throws SQLException {
    if (sql.single("SELECT EXISTS (SELECT 1 FROM cabling WHERE fabric = ?)", fabric).equals("0")) {
      for (PastCable cable : up(now, link -> true)) {
        insert(sql, fabric, cable, null);
      }
      return;
    }
    List<PastCable> lasting = read(sql, fabric, "to_ms IS NULL");
    Set<Link> unchanged =
        lasting.stream()
            .filter(cable -> cable.sameEnds(PastCable.of(cable.link(), now)))
            .map(PastCable::link)
            .collect(Collectors.toSet());
    write(
        sql,
        fabric,
        gone(lasting.stream().map(PastCable::link), now),
        up(now, link -> !unchanged.contains(link)),
        at);
  }

  /**
   * Those that are not up, and are not the baseline's either. One that has moved stays for as long
   * as its nodes do.
   */
  private static List<Link> gone(Stream<Link> links, Inventory now) {
    return links
        .filter(link -> !isUp(link, now))
        .filter(
            link ->
                link.ends().anyMatch(end -> !now.baseline().nodes().containsKey(end.node()))
                    || link.ends().allMatch(end -> now.baseline().cableAt(end) == null))
        .toList();
  }

  private static boolean isUp(Link link, Inventory inventory) {
    return link.second().equals(inventory.topology().peerAt(link.first()));
  }

  @SuppressWarnings("ReferenceEquality") // names that did not change are the same object
  private static boolean renamed(Link link, Inventory before, Inventory now) {
    return before.names() != now.names()
        && !PastCable.of(link, before).sameEnds(PastCable.of(link, now));
  }

  private static @Nullable Object[] values(String fabric, Link link, @Nullable Object... more) {
    return Stream.concat(
            Stream.of(
                fabric,
                link.first().node(),
                link.first().number(),
                link.second().node(),
                link.second().number()),
            Arrays.stream(more))
        .toArray();
  }
}
