package io.fabricbeans.infiniband;

import io.fabricbeans.infiniband.transport.HostPort;
import io.fabricbeans.infiniband.transport.HostPorts;
import io.fabricbeans.infiniband.transport.MadTransport;
import io.fabricbeans.model.FabricException;
import java.util.List;
import java.util.function.UnaryOperator;

/** A simulated host whose transports the test wraps, to watch or alter what passes. */
record WrappedPorts(HostPorts real, UnaryOperator<MadTransport> wrapper) implements HostPorts {
  @Override
  public List<HostPort> list() throws FabricException {
    return real.list();
  }

  @Override
  public boolean lacksOnlySmps(HostPort port) {
    return false;
  }

  @Override
  public boolean simulated() {
    return true;
  }

  @Override
  public MadTransport open(HostPort port) throws FabricException {
    return wrapper.apply(real.open(port));
  }
}
