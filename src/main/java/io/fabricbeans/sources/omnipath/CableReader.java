package io.fabricbeans.sources.omnipath;

import io.fabricbeans.model.CableIdentity;
import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.PortReading;
import io.fabricbeans.model.Text;
import io.fabricbeans.sources.omnipath.records.CableRecord;
import io.fabricbeans.sources.omnipath.records.MadStatus;
import io.fabricbeans.sources.omnipath.records.ManagerTable;
import io.fabricbeans.sources.omnipath.records.OpaNodeRecord;
import io.fabricbeans.sources.omnipath.records.Struct;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads what cables say of themselves from the manager's records, one node at a time. */
final class CableReader {
  private static final long PAUSE_AFTER_REFUSAL = Duration.ofHours(1).toMillis();

  // SFF-8636, whose addresses these are. Its three identifiers come first.
  private static final Set<Integer> QSFP = Set.of(0x0C, 0x0D, 0x11);
  private static final int IDENTIFIER = 128;
  private static final int CONNECTOR = 130;
  private static final int METERS = 146;
  private static final int TECHNOLOGY = 147;
  private static final int VENDOR = 148;
  private static final int PART = 168;
  private static final int SERIAL = 196;
  private static final int TEXT_SIZE = 16;
  private static final int NOT_SEPARABLE = 0x23;
  private static final int FIRST_COPPER = 0xA;
  private static final int FIRST_ACTIVE_COPPER = 0xC;

  private final ManagerSession session;
  private final InstantSource clock;
  private long refusedUntil = Long.MIN_VALUE;

  CableReader(ManagerSession session, InstantSource clock) {
    this.session = session;
    this.clock = clock;
  }

  /** The cables of a node's ports at one LID. None if that LID has gone to another node. */
  Map<PortId, PortReading> read(Guid node, int lid, boolean insist) throws FabricException {
    if (!insist && clock.millis() < refusedUntil) {
      return Map.of();
    }
    try {
      List<Struct> cables = session.table(ManagerTable.CABLES, lid);
      boolean itself =
          session.table(ManagerTable.NODES, lid).stream()
              .anyMatch(each -> each.guid(OpaNodeRecord.NODE_GUID).equals(node));
      return itself ? readings(node, cables) : Map.of();
    } catch (DeclinedException e) {
      if (e.status() != MadStatus.NO_RECORDS) {
        refusedUntil = clock.millis() + PAUSE_AFTER_REFUSAL;
      }
      return Map.of();
    }
  }

  private Map<PortId, PortReading> readings(Guid node, List<Struct> records) {
    Map<Integer, byte[]> memories = new HashMap<>();
    for (Struct each : records) {
      int address = each.get(CableRecord.ADDRESS);
      if (address == CableRecord.PAGE || address == CableRecord.PAGE + CableRecord.DATA_SIZE) {
        byte[] memory =
            memories.computeIfAbsent(
                each.get(CableRecord.PORT), unused -> new byte[2 * CableRecord.PAGE]);
        System.arraycopy(each.toBytes(), CableRecord.DATA, memory, address, CableRecord.DATA_SIZE);
      }
    }
    Map<PortId, PortReading> readings = new HashMap<>();
    memories.forEach(
        (port, memory) -> {
          if (QSFP.contains(memory[IDENTIFIER] & 0xFF)) {
            readings.put(
                new PortId(node, port),
                new PortReading(
                    clock.millis(),
                    null,
                    null,
                    null,
                    null,
                    null,
                    identity(memory),
                    null,
                    null,
                    null));
          }
        });
    return readings;
  }

  private static CableIdentity identity(byte[] memory) {
    int technology = (memory[TECHNOLOGY] & 0xFF) >> 4;
    String type =
        memory[CONNECTOR] == NOT_SEPARABLE
            ? CableIdentity.ACTIVE_CABLE
            : CableIdentity.OPTICAL_MODULE;
    if (technology >= FIRST_COPPER) {
      type =
          technology >= FIRST_ACTIVE_COPPER
              ? CableIdentity.ACTIVE_CABLE
              : CableIdentity.PASSIVE_COPPER;
    }
    int meters = memory[METERS] & 0xFF;
    return new CableIdentity(
        text(memory, VENDOR),
        text(memory, PART),
        text(memory, SERIAL),
        type,
        meters == 0 ? null : (double) meters);
  }

  private static @Nullable String text(byte[] memory, int address) {
    String text = Text.oneLine(new String(memory, address, TEXT_SIZE, StandardCharsets.US_ASCII));
    return text.isEmpty() ? null : text.intern();
  }
}
