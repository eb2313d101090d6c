package io.fabricbeans.history;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.fabricbeans.health.Cable;
import io.fabricbeans.health.Inventory;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.TimeSpan;
import io.fabricbeans.state.Row;
import io.fabricbeans.state.Sql;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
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

  private static final String END =
      "UPDATE cabling SET to_ms = max(?6, coalesce(from_ms, ?6)) WHERE ";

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
    List<PastCable> seen =
        now.topology()
            .ports()
            .filter(port -> port.peer() != null && port.id().compareTo(port.peer()) < 0)
            .map(port -> new Link(port.id(), requireNonNull(port.peer())))
            .filter(link -> before == null || !isUp(link, before) || renamed(link, before, now))
            .map(link -> PastCable.of(link, now))
            .toList();
    List<Link> letGo =
        before == null || before.baseline() == now.baseline()
            ? List.of()
            : gone(before.baseline().cables().map(Cable::link), now);
    Inventory toCompare = before == null ? now : null;
    return (sql, offset) -> {
      long millis = at.plus(offset).toEpochMilli();
      for (Link link : toCompare == null ? letGo : gone(lasting(sql, fabric).stream(), toCompare)) {
        sql.update(END + LASTING, values(fabric, link, millis));
      }
      for (PastCable cable : seen) {
        lay(sql, fabric, cable, millis);
      }
    };
  }

  /** The cables that have ended or have followed another, in order of their starts. */
  static List<PastCable> changed(Sql sql, String fabric) throws SQLException {
    Function<String, Instant> time = millis -> Instant.ofEpochMilli(Long.parseLong(millis));
    List<PastCable> cables = new ArrayList<>();
    sql.query(
        "SELECT * FROM cabling WHERE (from_ms IS NOT NULL OR to_ms IS NOT NULL) AND fabric = ?"
            + " ORDER BY from_ms, rowid",
        row ->
            cables.add(
                new PastCable(
                    link(row),
                    new PastCable.LastKnown(row.text("name"), row.flag("is_switch")),
                    new PastCable.LastKnown(row.text("peer_name"), row.flag("peer_is_switch")),
                    row.optional("host", Function.identity()),
                    new TimeSpan(
                        requireNonNullElse(row.optional("from_ms", time), Instant.MIN),
                        requireNonNullElse(row.optional("to_ms", time), Instant.MAX)))),
        fabric);
    return cables;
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
    // Rows that have ended are counted too, and stay as they are.
    int earlier =
        sql.update(
            "UPDATE cabling SET to_ms = coalesce(to_ms, max(?6, coalesce(from_ms, ?6))) WHERE "
                + AT_EITHER_PORT,
            values(fabric, link, millis));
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
        earlier > 0 ? millis : null,
        null);
  }

  private static List<Link> lasting(Sql sql, String fabric) throws SQLException {
    List<Link> links = new ArrayList<>();
    sql.query(
        "SELECT * FROM cabling WHERE fabric = ? AND to_ms IS NULL",
        row -> links.add(link(row)),
        fabric);
    return links;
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
    Port port = inventory.topology().port(link.first());
    return port != null && link.second().equals(port.peer());
  }

  @SuppressWarnings("ReferenceEquality") // names that did not change are the same object
  private static boolean renamed(Link link, Inventory before, Inventory now) {
    return before.names() != now.names()
        && !PastCable.of(link, before).equals(PastCable.of(link, now));
  }

  private static Link link(Row row) throws SQLException {
    return new Link(
        row.port(), new PortId(Row.parseGuid(row.text("peer_guid")), row.integer("peer_port")));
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
