package io.fabricbeans.infiniband;

import io.fabricbeans.infiniband.mad.Block;
import io.fabricbeans.infiniband.mad.Field;
import io.fabricbeans.infiniband.mad.Gid;
import io.fabricbeans.infiniband.mad.NoticeAttribute;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Lid;
import io.fabricbeans.model.Notice;
import io.fabricbeans.model.TrapKind;
import org.jspecify.annotations.Nullable;

/** Reads what a trap is about. */
final class NoticeDecoder {
  private NoticeDecoder() {}

  static Notice decode(Block notice) {
    int number = notice.get(NoticeAttribute.TRAP_NUMBER);
    Lid issuer = Lid.unicast(notice.get(NoticeAttribute.ISSUER_LID));
    TrapKind kind =
        notice.get(NoticeAttribute.IS_GENERIC) == 0 ? TrapKind.VENDOR : TrapKind.of(number);
    return switch (kind) {
      case GID_IN_SERVICE, GID_OUT_OF_SERVICE -> {
        Guid port = new Guid(Gid.read(notice.at(NoticeAttribute.SUBJECT_GID)).guid());
        yield new Notice(kind, number, null, null, port);
      }
      // The manager issues these, but they are not about its node.
      case MULTICAST_GROUP_CREATED, MULTICAST_GROUP_DELETED, UNPATH, REPATH ->
          new Notice(kind, number, null, null, null);
      case LINK_STATE_CHANGE ->
          new Notice(kind, number, lid(notice, NoticeAttribute.SWITCH_LID, issuer), null, null);
      case LINK_INTEGRITY, BUFFER_OVERRUN, FLOW_CONTROL_WATCHDOG ->
          new Notice(
              kind,
              number,
              lid(notice, NoticeAttribute.LID, issuer),
              notice.get(NoticeAttribute.PORT),
              null);
      case LOCAL_CHANGE, SYSTEM_IMAGE_GUID_CHANGE ->
          new Notice(kind, number, lid(notice, NoticeAttribute.LID, issuer), null, null);
      case SWITCH_BAD_P_KEY -> {
        int port = notice.get(NoticeAttribute.SWITCH_PORT);
        yield new Notice(kind, number, issuer, port == 0 ? null : port, null);
      }
      case BAD_M_KEY, BAD_P_KEY, BAD_Q_KEY, VENDOR -> new Notice(kind, number, issuer, null, null);
      // The other numbers that the model knows have a meaning on Omni-Path alone.
      default -> new Notice(TrapKind.UNKNOWN, number, issuer, null, null);
    };
  }

  private static @Nullable Lid lid(Block notice, Field field, @Nullable Lid issuer) {
    Lid named = Lid.unicast(notice.get(field));
    return named != null ? named : issuer;
  }
}
