package io.fabricbeans.model;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Who runs the subnet.
 *
 * @param saLatency how long the subnet administrator took to answer a query for a node record; null
 *     if it did not answer, or there was nobody to ask
 * @param copied whether these are the master's copies of what each manager said at its last sweep,
 *     so that an activity count may stand still for long
 * @param ipoib the broadcast groups that the subnet administrator has told of; null if it has not
 *     answered for any
 */
public record Management(
    List<SubnetManager> managers,
    @Nullable Duration saLatency,
    boolean copied,
    @Nullable List<IpoibGroup> ipoib) {
  public static final Management NONE = new Management(List.of(), null, false);

  public Management {
    managers = List.copyOf(managers);
  }

  /** For a source that does not ask for IPoIB's groups. */
  public Management(List<SubnetManager> managers, @Nullable Duration saLatency, boolean copied) {
    this(managers, saLatency, copied, null);
  }

  public List<SubnetManager> masters() {
    return managers.stream().filter(each -> each.state() == SubnetManager.State.MASTER).toList();
  }
}
