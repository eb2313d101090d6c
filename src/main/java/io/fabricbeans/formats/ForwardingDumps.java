package io.fabricbeans.formats;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.MulticastTable;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.SwitchTables;
import io.fabricbeans.model.Topology;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gathers forwarding tables from the files that other tools write, and fits them to a topology. */
public final class ForwardingDumps {
  private final UnicastDump unicast = new UnicastDump();
  private @Nullable MulticastDump multicast;

  /**
   * Takes the lines of files of unicast tables. Each file must be followed by {@link #endOfFile}.
   */
  public Line.Handler unicast() {
    return unicast;
  }

  public void endOfFile() throws FormatException {
    unicast.endOfFile();
  }

  /** Takes the lines of the one {@code .mcfdbs} file, which errors call {@code source}. */
  public Line.Handler multicast(String source) {
    multicast = new MulticastDump(source);
    return multicast;
  }

  public void leaveOutMulticast() {
    multicast = null;
  }

  int lmc(Guid portGuid) {
    return unicast.lmc(portGuid);
  }

  /** The tables of the topology's switches. Fails if the files hold none of them. */
  public Map<Guid, SwitchTables> tables(String source, Topology topology) throws FormatException {
    Map<Guid, MulticastTable> groups = multicast == null ? Map.of() : multicast.tables(topology);
    Map<Guid, SwitchTables> tables = new HashMap<>();
    unicast
        .tables(source, topology)
        .forEach(
            (guid, linear) -> {
              Node node = topology.node(guid);
              if (node != null && node.isSwitch()) {
                tables.put(
                    guid,
                    new SwitchTables(
                        linear, groups.get(guid), node.hardware().mayRouteAdaptively()));
              }
            });
    if (tables.isEmpty()) {
      throw new FormatException(source, "holds no forwarding table of any switch of the topology");
    }
    return tables;
  }
}
