package io.fabricbeans.infiniband;

import io.fabricbeans.infiniband.mad.Block;
import io.fabricbeans.infiniband.mad.MulticastForwardingTable;
import io.fabricbeans.infiniband.mad.SwitchInfoAttribute;
import io.fabricbeans.model.FabricSource;
import io.fabricbeans.model.Hardware;
import io.fabricbeans.model.Lid;
import io.fabricbeans.model.LinearTable;
import io.fabricbeans.model.MulticastTable;
import io.fabricbeans.model.SwitchTables;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One chain of requests for a switch's forwarding tables, or for parts of them. */
final class SwitchTablesReading {
  private static final int BLOCK = LinearTable.BLOCK_SIZE;

  private final TableChains chains;
  private final TableRequests requests;
  private final MulticastReach reach;
  private final @Nullable SwitchTables known;
  private final Consumer<SwitchTables> result;
  private final BitSet linearBlocks = new BitSet();
  private final Map<Integer, BitSet> groups = new HashMap<>();
  private boolean multicastWanted;
  private int multicastBlocks;
  private byte[] ports = {};

  /** {@code result} may be given the linear table first, and then both. */
  SwitchTablesReading(
      TableChains chains,
      TableRequests requests,
      MulticastReach reach,
      @Nullable SwitchTables known,
      Consumer<SwitchTables> result) {
    this.chains = chains;
    this.requests = requests;
    this.reach = reach;
    this.known = known;
    this.result = result;
    if (known == null) {
      wantAll();
    }
  }

  void wantAll() {
    linearBlocks.set(0, Lid.LAST_UNICAST / BLOCK + 1);
    wantMulticast();
  }

  void want(int lid) {
    linearBlocks.set(lid / BLOCK);
  }

  void wantMulticast() {
    multicastWanted = true;
  }

  void begin() {
    chains.ask(
        requests::switchInfo,
        info -> {
          if (info != null) {
            plan(info);
            readLinear(0);
          }
        });
  }

  private void plan(Block info) {
    int top = Math.min(info.get(SwitchInfoAttribute.LINEAR_TABLE_TOP), Lid.LAST_UNICAST);
    ports = Arrays.copyOf(known == null ? ports : known.linear().toBytes(), top + 1);
    if (known != null && top > known.linear().top()) {
      linearBlocks.set((known.linear().top() + 1) / BLOCK, top / BLOCK + 1);
    }
    multicastBlocks = multicastWanted ? reach.blocksOf(requests.endpoint().node.guid, info) : 0;
  }

  private void readLinear(int from) {
    int block = linearBlocks.nextSetBit(from);
    int first = block * BLOCK;
    if (block < 0 || first >= ports.length) {
      linearRead();
      return;
    }
    chains.ask(
        () -> requests.linear(block),
        data -> {
          int size = Math.min(BLOCK, ports.length - first);
          if (data == null) {
            Arrays.fill(ports, first, first + size, (byte) FabricSource.NO_PORT);
          } else {
            data.copyTo(ports, first, size);
          }
          readLinear(block + 1);
        });
  }

  private void linearRead() {
    LinearTable linear =
        known == null ? new LinearTable(ports) : new LinearTable(ports, known.linear());
    ports = new byte[0];
    deliver(linear, known == null || multicastWanted ? null : known.multicast());
    if (multicastWanted) {
      readMulticast(linear, 0);
    }
  }

  /** Each block takes a step for every 16 ports. */
  private void readMulticast(LinearTable linear, int step) {
    int positions = hardware().portCount() / MulticastForwardingTable.PORTS + 1;
    int block = step / positions;
    int position = step % positions;
    if (block == multicastBlocks) {
      deliver(linear, new MulticastTable(groups));
      return;
    }
    chains.ask(
        () -> requests.multicast(block, position),
        masks -> {
          for (int n = 0; masks != null && n < MulticastForwardingTable.GROUPS; n++) {
            addPorts(
                MulticastTable.FIRST_MLID + block * MulticastForwardingTable.GROUPS + n,
                position * MulticastForwardingTable.PORTS,
                masks.get(MulticastForwardingTable.mask(n)));
          }
          readMulticast(linear, step + 1);
        });
  }

  private void addPorts(int mlid, int firstPort, int mask) {
    for (int left = mask; left != 0; left &= left - 1) {
      groups
          .computeIfAbsent(mlid, unused -> new BitSet())
          .set(firstPort + Integer.numberOfTrailingZeros(left));
      reach.saw(mlid);
    }
  }

  private void deliver(LinearTable linear, @Nullable MulticastTable multicast) {
    result.accept(new SwitchTables(linear, multicast, hardware().mayRouteAdaptively()));
  }

  private Hardware hardware() {
    return requests.endpoint().node.hardware;
  }
}
