package io.fabricbeans.sources.omnipath.records;

import io.fabricbeans.model.Lid;
import io.fabricbeans.model.Notice;
import io.fabricbeans.model.TrapKind;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** A trap, as the fabric manager passes it on. */
public final class NoticeRecord {
  public static final int ATTRIBUTE = 0x02;
  public static final int SIZE = 96;

  private static final StructField GENERIC = StructField.at(0, 4).bits(31, 31);
  private static final StructField NUMBER = StructField.at(4, 2);
  private static final StructField ISSUER_LID = StructField.at(8, 4);

  private static final StructField DATA_LID = StructField.at(0, 4);
  private static final StructField DATA_PORT = StructField.at(4, 1);
  private static final StructField DATA_PORT_GUID = StructField.at(8, 8);

  private NoticeRecord() {}

  public static Notice decode(Struct notice) {
    int number = notice.get(NUMBER);
    TrapKind kind = notice.get(GENERIC) == 1 ? TrapKind.of(number) : TrapKind.VENDOR;
    Struct data = data(notice);
    return switch (kind) {
      case GID_IN_SERVICE, GID_OUT_OF_SERVICE ->
          new Notice(kind, number, null, null, data.guid(DATA_PORT_GUID));
      case MULTICAST_GROUP_CREATED, MULTICAST_GROUP_DELETED, UNPATH, REPATH, COST_MATRIX_CHANGE ->
          new Notice(kind, number, null, null, null);
      case LINK_INTEGRITY, BUFFER_OVERRUN, FLOW_CONTROL_WATCHDOG ->
          new Notice(kind, number, lid(data.get(DATA_LID)), data.get(DATA_PORT), null);
      case LINK_STATE_CHANGE, LOCAL_CHANGE, LINK_WIDTH_DOWNGRADE ->
          new Notice(kind, number, lid(data.get(DATA_LID)), null, null);
      // The LIDs in a security trap's data are the offending packet's.
      default -> new Notice(kind, number, lid(notice.get(ISSUER_LID)), null, null);
    };
  }

  /** The record from which {@link #decode} gives this notice. */
  public static Struct encode(Notice notice) {
    Struct encoded = blank(notice.number()).set(GENERIC, notice.kind() == TrapKind.VENDOR ? 0 : 1);
    if (notice.lid() != null) {
      data(encoded.set(ISSUER_LID, notice.lid().value())).set(DATA_LID, notice.lid().value());
    }
    if (notice.port() != null) {
      data(encoded).set(DATA_PORT, notice.port());
    }
    if (notice.portGuid() != null) {
      data(encoded).set(DATA_PORT_GUID, notice.portGuid().value());
    }
    return encoded;
  }

  /** Nothing but the number, which is what a front end makes of trap 128. */
  public static Struct blank(int number) {
    return Struct.ofSize(SIZE).set(NUMBER, number);
  }

  /** The library does not know this part's layout, so it leaves it in the network's order. */
  private static Struct data(Struct notice) {
    return notice.part(32, 64, ByteOrder.BIG_ENDIAN);
  }

  private static @Nullable Lid lid(int value) {
    return value == 0 ? null : new Lid(value);
  }
}
