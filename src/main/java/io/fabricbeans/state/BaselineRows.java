package io.fabricbeans.state;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Hardware;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.NodeKind;
import io.fabricbeans.model.Speed;
import io.fabricbeans.model.Width;
import io.fabricbeans.snapshot.baseline.Baseline;
import io.fabricbeans.snapshot.baseline.Cable;
import io.fabricbeans.snapshot.baseline.KnownNode;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tables {@code node} and {@code cable}. */
final class BaselineRows {
  private BaselineRows() {}

  static Baseline read(Sql sql, String fabric) throws SQLException {
    List<KnownNode> nodes = new ArrayList<>();
    sql.each("node", fabric, row -> nodes.add(node(row)));
    List<Cable> cables = new ArrayList<>();
    sql.each("cable", fabric, row -> cables.add(cable(row)));
    return Baseline.of(nodes, cables).with(RemarkRows.read(sql, fabric));
  }

  static void write(Sql sql, String fabric, Baseline before, Baseline now) throws SQLException {
    RemarkRows.write(sql, fabric, before.remarks(), now.remarks());
    for (Guid guid : before.nodes().keySet()) {
      if (!now.nodes().containsKey(guid)) {
        sql.update("DELETE FROM node WHERE fabric = ? AND guid = ?", fabric, guid);
      }
    }
    for (KnownNode node : now.nodes().values()) {
      if (!node.equals(before.nodes().get(node.guid()))) {
        put(sql, fabric, node);
      }
    }
    for (Cable cable : onlyIn(before, now)) {
      sql.remove("cable", fabric, cable.link().first());
    }
    for (Cable cable : onlyIn(now, before)) {
      put(sql, fabric, cable);
    }
  }

  /** In the order of the table, which spares SQLite from jumping between pages. */
  private static List<Cable> onlyIn(Baseline one, Baseline other) {
    return one.cables()
        .filter(cable -> !cable.equals(other.cableAt(cable.link().first())))
        .sorted(Comparator.comparing(Cable::link))
        .toList();
  }

  private static void put(Sql sql, String fabric, KnownNode node) throws SQLException {
    Hardware hardware = node.hardware();
    sql.put(
        "node",
        fabric,
        node.guid(),
        node.description(),
        hardware.kind().label(),
        hardware.systemImageGuid(),
        hardware.vendorId(),
        hardware.deviceId(),
        hardware.portCount(),
        node.host());
  }

  private static KnownNode node(Row row) throws SQLException {
    NodeKind kind =
        Row.known(
            row.text("kind"),
            label ->
                Stream.of(NodeKind.values()).filter(each -> each.label().equals(label)).findAny());
    return new KnownNode(
        row.guid("guid"),
        row.text("description"),
        new Hardware(
            kind,
            row.guid("system_image_guid"),
            row.integer("vendor_id"),
            row.integer("device_id"),
            row.integer("port_count")),
        row.optionalText("host"));
  }

  private static void put(Sql sql, String fabric, Cable cable) throws SQLException {
    Link link = cable.link();
    sql.put(
        "cable",
        fabric,
        link.first().node(),
        link.first().number(),
        link.second().node(),
        link.second().number(),
        text(cable.bestSeen()),
        text(cable.accepted()));
  }

  private static Cable cable(Row row) throws SQLException {
    return new Cable(
        new Link(row.port(), row.peer()),
        row.optional("best_rate", BaselineRows::rate),
        row.optional("accepted_rate", BaselineRows::rate));
  }

  private static @Nullable String text(@Nullable LinkRate rate) {
    return rate == null || !rate.known() ? null : rate.width().label() + " " + rate.speed().label();
  }

  private static LinkRate rate(String text) {
    String[] parts = text.split(" ", 2);
    return new LinkRate(Row.known(parts[0], Width::parse), Row.known(parts[1], Speed::parse));
  }
}
