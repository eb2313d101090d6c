package io.fabricbeans.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A port that claims to run a subnet manager, and what it answered.
 *
 * @param priority null while silent
 * @param activityCount rises as long as the manager works; null while silent
 */
public record SubnetManager(
    Guid portGuid,
    Guid node,
    @Nullable Lid lid,
    State state,
    @Nullable Integer priority,
    @Nullable Long activityCount) {

  /** What a manager is doing. */
  public enum State {
    MASTER("Master"),
    STANDBY("Standby"),
    DISCOVERING("Discovering"),
    NOT_ACTIVE("NotActive"),
    SILENT("Silent");

    /** By their codes in SMInfo, which InfiniBand and Omni-Path share. */
    public static final List<State> BY_CODE = List.of(NOT_ACTIVE, DISCOVERING, STANDBY, MASTER);

    private final String label;

    State(String label) {
      this.label = label;
    }

    public String label() {
      return label;
    }
  }
}
