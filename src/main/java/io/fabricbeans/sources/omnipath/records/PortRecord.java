package io.fabricbeans.sources.omnipath.records;

import io.fabricbeans.model.Speed;
import io.fabricbeans.model.Width;
import java.util.List;

/** One for each port that is not down. The record also holds the M_Key, which is never read. */
public final class PortRecord {
  /** Of the adapter's port, or of the switch. */
  public static final StructField END_PORT_LID = StructField.at(0, 4);

  public static final StructField NUMBER = StructField.at(4, 1);
  public static final StructField LID = StructField.at(8, 4);
  public static final StructField STATE = StructField.at(24, 4).bits(0, 3);
  public static final StructField PHYSICAL_STATE = StructField.at(24, 4).bits(4, 7);
  public static final StructField LMC = StructField.at(30, 1).bits(0, 3);
  public static final StructField NEIGHBOUR_PORT = StructField.at(52, 1);
  public static final StructField SPEED_SUPPORTED = StructField.at(56, 2);
  public static final StructField SPEED_ENABLED = StructField.at(58, 2);
  public static final StructField SPEED_ACTIVE = StructField.at(60, 2);
  public static final StructField WIDTH_SUPPORTED = StructField.at(62, 2);
  public static final StructField WIDTH_ENABLED = StructField.at(64, 2);
  public static final StructField WIDTH_ACTIVE = StructField.at(66, 2);
  public static final StructField XMIT_WIDTH = StructField.at(72, 2);
  public static final StructField RCV_WIDTH = StructField.at(74, 2);
  public static final StructField NEIGHBOUR_GUID = StructField.at(216, 8);
  public static final StructField IS_MANAGER = StructField.at(224, 4).bits(1, 1);

  /** Within an entry of the {@linkplain #linkDowns log}; 0 if the entry is unused. */
  public static final StructField DOWN_TIME = StructField.at(8, 8);

  public static final StructField DOWN_REASON = StructField.at(7, 1);
  public static final StructField PEER_DOWN_REASON = StructField.at(6, 1);

  /** In the order of their bits in a mask, lowest first. */
  public static final List<Width> WIDTHS = List.of(Width.X1, Width.X2, Width.X3, Width.X4);

  /** As {@link #WIDTHS}. */
  public static final List<Speed> SPEEDS = List.of(Speed.OPA_12G, Speed.OPA_25G);

  private static final int LOG = 250;
  private static final int LOG_ENTRY_SIZE = 16;
  private static final int LOG_ENTRIES = 8;

  private PortRecord() {}

  /**
   * The manager's log of why the link went down, a ring in no order. The port's own two reasons are
   * of no use: the manager wipes them when it activates the link.
   */
  public static List<Struct> linkDowns(Struct port) {
    return port.part(LOG, LOG_ENTRIES * LOG_ENTRY_SIZE).split(LOG_ENTRY_SIZE, LOG_ENTRY_SIZE);
  }
}
