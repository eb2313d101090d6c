package io.fabricbeans.formats.ibdiagnet;

import io.fabricbeans.formats.FormatException;
import io.fabricbeans.formats.Line;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.PKeyTable;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Topology;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Gathers P_Keys from the table PKEY and, for a run without that table, from {@code .pkey}. The
 * file lists the members of each partition, and tells nothing of what switches enforce.
 */
final class PartitionKeys implements Line.Handler {
  private static final Pattern GROUP =
      Pattern.compile("(?i)GROUP\\s+PKey:\\s*0x(\\p{XDigit}{1,4})\\s+Hosts:\\s*(\\d{1,9})");
  private static final Pattern MEMBER =
      Pattern.compile(
          "(?i)(full|both|part|partial|limited)\\s.*\\sguid=0x(\\p{XDigit}{1,16})\\s+dev=\\d+");

  private final Map<PortId, Set<Integer>> inTable = new HashMap<>();
  private final Map<Guid, Set<Integer>> inFile = new HashMap<>();
  private int partition;
  private long announced;
  private long listed;

  void row(Cells row) throws FormatException {
    row.required("pkey");
    row.required("membership");
    int key = PKeyTable.partitionOf(row.upTo(0xFFFF, "pkey"));
    add(inTable, row.port("nodeguid", "localportnum"), key, row.upTo(1, "membership") == 1);
    TopologyTables.limit(row.line(), inTable.size());
  }

  @Override
  public void accept(Line line) throws FormatException {
    Matcher group = GROUP.matcher(line.text());
    Matcher member = MEMBER.matcher(line.text());
    if (group.matches()) {
      partition = PKeyTable.partitionOf(Integer.parseInt(group.group(1), 16));
      announced += Long.parseLong(group.group(2));
    } else if (member.matches()) {
      boolean full =
          member.group(1).equalsIgnoreCase("full") || member.group(1).equalsIgnoreCase("both");
      add(inFile, Guid.ofDigits(member.group(2)), partition, full);
      listed++;
      TopologyTables.limit(line, inFile.size());
    }
  }

  private static <T> void add(Map<T, Set<Integer>> keys, T port, int partition, boolean full) {
    Set<Integer> own = keys.computeIfAbsent(port, unused -> new LinkedHashSet<>());
    if (partition != 0) {
      own.add(full ? partition | PKeyTable.FULL : partition);
    }
  }

  boolean inTable() {
    return !inTable.isEmpty();
  }

  /** A member that was passed over would look like a host without its partition. */
  boolean fileUnderstood() {
    return listed == announced;
  }

  /**
   * The tables of adapters' ports, and of the switch ports that face them and enforce partitions.
   */
  Map<PortId, PKeyTable> tables(Topology topology) {
    Map<PortId, PKeyTable> tables = new HashMap<>();
    for (Node node : topology.nodes().values()) {
      for (Port port : node.isSwitch() ? List.<Port>of() : node.ports()) {
        put(
            tables,
            port.id(),
            inTable() ? inTable.get(port.id()) : inFile.get(port.address().portGuid()));
        Port far = topology.peerOf(port);
        if (far != null && far.link().enforcesPartitions()) {
          put(tables, far.id(), inTable.get(far.id()));
        }
      }
    }
    return tables;
  }

  private static void put(Map<PortId, PKeyTable> tables, PortId port, @Nullable Set<Integer> keys) {
    if (keys != null) {
      tables.put(port, new PKeyTable(List.copyOf(keys)));
    }
  }
}
