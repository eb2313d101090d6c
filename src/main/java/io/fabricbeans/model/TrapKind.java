package io.fabricbeans.model;

import java.util.List;

/** What a trap reports. The numbers are the same on InfiniBand and Omni-Path. */
public enum TrapKind {
  GID_IN_SERVICE(64, "subnet.gid-in-service"),
  GID_OUT_OF_SERVICE(65, "subnet.gid-out-of-service"),
  MULTICAST_GROUP_CREATED(66, "subnet.multicast-group-created"),
  MULTICAST_GROUP_DELETED(67, "subnet.multicast-group-deleted"),
  UNPATH(68, "subnet.unpath"),
  REPATH(69, "subnet.repath"),
  LINK_STATE_CHANGE(128, "link.state-change"),
  LINK_INTEGRITY(129, "link.integrity"),
  BUFFER_OVERRUN(130, "link.buffer-overrun"),
  FLOW_CONTROL_WATCHDOG(131, "link.flow-control-watchdog"),
  LOCAL_CHANGE(144, "node.local-change"),
  SYSTEM_IMAGE_GUID_CHANGE(145, "node.system-image-guid-change"),
  BAD_M_KEY(256, "security.bad-m-key"),
  BAD_P_KEY(257, "security.bad-p-key"),
  BAD_Q_KEY(258, "security.bad-q-key"),
  SWITCH_BAD_P_KEY(259, "security.switch-bad-p-key"),
  LINK_WIDTH_DOWNGRADE(2048, "link.width-downgrade"),
  COST_MATRIX_CHANGE(2049, "subnet.cost-matrix-change"),
  VENDOR(-1, "other.vendor"),
  UNKNOWN(-1, "other.unknown");

  private static final List<TrapKind> ALL = List.of(values());

  private final int number;
  private final String label;

  TrapKind(int number, String label) {
    this.number = number;
    this.label = label;
  }

  /** The kind of a generic trap. */
  public static TrapKind of(int number) {
    for (TrapKind kind : ALL) {
      if (kind.number == number && number >= 0) {
        return kind;
      }
    }
    return UNKNOWN;
  }

  /** {@code CLASS.KIND}, as in the type of a notification. */
  public String label() {
    return label;
  }

  /** Traps 129 to 131: they name a faulty port, and count towards the trap threshold. */
  public boolean portFault() {
    return this == LINK_INTEGRITY || this == BUFFER_OVERRUN || this == FLOW_CONTROL_WATCHDOG;
  }

  /** Whether the manager raises it in the course of its ordinary work. */
  public boolean bookkeeping() {
    return label.startsWith("subnet.");
  }

  /** Whether the node that it names has to be read again. */
  public boolean changesTopology() {
    return switch (this) {
      case GID_IN_SERVICE,
          GID_OUT_OF_SERVICE,
          LINK_STATE_CHANGE,
          LOCAL_CHANGE,
          SYSTEM_IMAGE_GUID_CHANGE,
          LINK_WIDTH_DOWNGRADE ->
          true;
      default -> false;
    };
  }

  public boolean security() {
    return label.startsWith("security.");
  }
}
