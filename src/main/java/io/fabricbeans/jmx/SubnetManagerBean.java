package io.fabricbeans.jmx;

import io.fabricbeans.model.Lid;
import io.fabricbeans.model.SubnetManager;
import io.fabricbeans.snapshot.Snapshot;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A subnet manager. */
record SubnetManagerBean(Snapshot snapshot, SubnetManager firstSeen)
    implements SubnetManagerMXBean {
  @Override
  public String getNodeName() {
    return snapshot.names().name(manager().node());
  }

  @Override
  public String getNodeGuid() {
    return manager().node().toString();
  }

  @Override
  public @Nullable Integer getLid() {
    return Optional.ofNullable(manager().lid()).map(Lid::value).orElse(null);
  }

  @Override
  public String getState() {
    return manager().state().label();
  }

  @Override
  public boolean isMaster() {
    return manager().state() == SubnetManager.State.MASTER;
  }

  @Override
  public @Nullable Integer getPriority() {
    return manager().priority();
  }

  @Override
  public @Nullable Long getActivityCount() {
    return manager().activityCount();
  }

  @Override
  public @Nullable Double getSaLatencyMillis() {
    Duration latency = snapshot.managers().now().saLatency();
    return latency == null || !isMaster() ? null : latency.toNanos() / 1e6;
  }

  private SubnetManager manager() {
    return snapshot.managers().all().stream()
        .filter(each -> each.portGuid().equals(firstSeen.portGuid()))
        .findFirst()
        .orElse(firstSeen);
  }
}
