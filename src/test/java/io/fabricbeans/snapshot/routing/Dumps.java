package io.fabricbeans.snapshot.routing;

import io.fabricbeans.model.Address;
import io.fabricbeans.model.FabricSource;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.LinearTable;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.RoutingTables;
import io.fabricbeans.model.Topology;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.TreeSet;

/** Writes tables as OpenSM's {@code opensm-subnet.lst} and {@code opensm.fdbs}. */
public final class Dumps {
  private static final HexFormat HEX = HexFormat.of().withUpperCase();

  private Dumps() {}

  public static Path write(RoutingTables tables, Path folder) throws IOException {
    Topology topology = tables.topology();
    Files.createDirectories(folder);
    Files.write(
        folder.resolve("opensm-subnet.lst"),
        topology
            .ports()
            .filter(port -> port.peer() != null)
            .map(
                port ->
                    end(topology, port.id()) + end(topology, port.peer()) + "PHY=4x LOG=ACT SPD=10")
            .toList());
    try (Writer out = Files.newBufferedWriter(folder.resolve("opensm.fdbs"))) {
      for (Guid node : new TreeSet<>(tables.switches().keySet())) {
        LinearTable table = tables.switches().get(node).linear();
        out.write("dump_ucast_routes: Switch " + node + "\nLID    : Port : Hops : Optimal\n");
        for (int lid = 1; lid <= table.top(); lid++) {
          int port = table.port(lid);
          out.write("0x" + HEX.toHexDigits((short) lid) + " : ");
          out.write(
              port == FabricSource.NO_PORT
                  ? "UNREACHABLE\n"
                  : ("" + (1000 + port)).substring(1) + "  : 01   : yes\n");
        }
      }
    }
    Files.writeString(folder.resolve("opensm.mcfdbs"), "");
    return folder;
  }

  private static String end(Topology topology, PortId id) {
    Node node = topology.node(id.node());
    Address address = topology.port(id).address();
    return ("{ %s Ports:%02X SystemGUID:%s NodeGUID:%<s PortGUID:%s VenID:000000 DevID:0000"
            + " Rev:000000A1 {%s} LID:%04X PN:%02X } ")
        .formatted(
            node.isSwitch() ? "SW" : "CA",
            node.hardware().portCount(),
            node.guid().digits(),
            address.portGuid().digits(),
            node.description(),
            address.lid().value(),
            id.number());
  }
}
