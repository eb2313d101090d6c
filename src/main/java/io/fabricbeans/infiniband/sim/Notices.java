package io.fabricbeans.infiniband.sim;

import io.fabricbeans.infiniband.mad.Block;
import io.fabricbeans.infiniband.mad.Gid;
import io.fabricbeans.infiniband.mad.NoticeAttribute;

/** Builds the Notice that a trap carries. */
final class Notices {
  static final int IN_SERVICE = 64;
  static final int OUT_OF_SERVICE = 65;
  static final int LINK_CHANGE = 128;
  static final int LOCAL_CHANGE = 144;
  static final int BAD_M_KEY = 256;
  static final int BAD_P_KEY = 257;

  static final int DESCRIPTION_CHANGED = 1;
  static final int WIDTHS_AND_SPEEDS_CHANGED = 2 | 4;

  private static final int URGENT = 1;
  private static final int SECURITY = 2;
  private static final int SUBNET_MANAGEMENT = 3;
  private static final int INFORMATION = 4;
  private static final int CLASS_MANAGER = 4;

  private Notices() {}

  /** A generic trap that a port's node raises about that port. */
  static Block of(int number, DevicePort port) {
    DevicePort issuer = port.endpoint();
    Block notice = header(number, ManagementAgent.nodeType(port.device), issuer);
    switch (number) {
      case LINK_CHANGE -> notice.set(NoticeAttribute.SWITCH_LID, issuer.lid);
      case 129, 130, 131 ->
          notice.set(NoticeAttribute.LID, issuer.lid).set(NoticeAttribute.PORT, port.number);
      case LOCAL_CHANGE ->
          notice
              .set(NoticeAttribute.LID, issuer.lid)
              .set(NoticeAttribute.CAPABILITY_MASK, PortInfoWriter.capabilities(issuer));
      case 145 ->
          notice
              .set(NoticeAttribute.LID, issuer.lid)
              .set(
                  NoticeAttribute.SYSTEM_IMAGE_GUID,
                  port.device.hardware.systemImageGuid().value());
      case 259 ->
          notice.set(NoticeAttribute.LID, issuer.lid).set(NoticeAttribute.SWITCH_PORT, port.number);
      default -> notice.set(NoticeAttribute.LID, issuer.lid);
    }
    return notice;
  }

  static Block localChange(DevicePort port, int flags) {
    return of(LOCAL_CHANGE, port).set(NoticeAttribute.CHANGE_FLAGS, flags);
  }

  /** A security trap: {@code victim} refused a packet from {@code offender}. */
  static Block refusal(int number, DevicePort victim, DevicePort offender) {
    return of(number, victim).set(NoticeAttribute.LID, offender.lid);
  }

  /** One of the traps that a manager raises about another port. */
  static Block fromManager(int number, DevicePort manager, DevicePort subject) {
    Block notice = header(number, CLASS_MANAGER, manager);
    new Gid(Subnet.PREFIX, subject.portGuid).writeTo(notice.at(NoticeAttribute.SUBJECT_GID));
    return notice;
  }

  private static Block header(int number, int producer, DevicePort issuer) {
    Block notice =
        Block.ofSize(NoticeAttribute.ATTRIBUTE.size())
            .set(NoticeAttribute.IS_GENERIC, 1)
            .set(NoticeAttribute.TYPE, type(number))
            .set(NoticeAttribute.PRODUCER, producer)
            .set(NoticeAttribute.TRAP_NUMBER, number)
            .set(NoticeAttribute.ISSUER_LID, issuer.lid);
    new Gid(Subnet.PREFIX, issuer.portGuid).writeTo(notice.at(NoticeAttribute.ISSUER_GID));
    return notice;
  }

  private static int type(int number) {
    return switch (number) {
      case 64, 65, 66, 67, 68, 69 -> SUBNET_MANAGEMENT;
      case 128, 129, 130, 131 -> URGENT;
      case 256, 257, 258, 259 -> SECURITY;
      default -> INFORMATION;
    };
  }
}
