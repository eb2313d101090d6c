package io.fabricbeans.infiniband;

import io.fabricbeans.infiniband.transport.HostPort;
import io.fabricbeans.infiniband.transport.HostPorts;
import io.fabricbeans.infiniband.transport.MadScheduler;
import io.fabricbeans.model.Attachment;
import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.FabricSource;
import io.fabricbeans.model.NoticeSource;
import io.fabricbeans.model.Technology;
import java.time.InstantSource;

/** A local InfiniBand port as a way into its subnet. */
record PortAttachment(
    HostPorts host, HostPort port, InfinibandSettings settings, InstantSource clock)
    implements Attachment {
  @Override
  public String key() {
    return port.address().portGuid().toString();
  }

  @Override
  public String label() {
    return port.label();
  }

  @Override
  public Technology technology() {
    return Technology.INFINIBAND;
  }

  @Override
  public boolean simulated() {
    return host.simulated();
  }

  @Override
  public long keyChanges() {
    return settings.keys().changes(clock.millis());
  }

  @Override
  public FabricSource open() throws FabricException {
    // Unlike OpenSM, the simulator's manager forwards every trap.
    NoticeSource.Reach reach = simulated() ? NoticeSource.Reach.ALL : NoticeSource.Reach.FORWARDED;
    return new PlaneSource(
        new InfinibandSource(
            new MadScheduler(host.open(port), port, settings.limits()),
            port.unusable() == null ? settings : settings.discoveringBy(DiscoveryMethod.SA),
            reach,
            clock,
            CounterGroup.ALL));
  }
}
