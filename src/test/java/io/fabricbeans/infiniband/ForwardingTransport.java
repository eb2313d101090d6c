package io.fabricbeans.infiniband;

import io.fabricbeans.infiniband.mad.Mad;
import io.fabricbeans.infiniband.transport.Arrival;
import io.fabricbeans.infiniband.transport.HostPort;
import io.fabricbeans.infiniband.transport.MadAddress;
import io.fabricbeans.infiniband.transport.MadTransport;
import io.fabricbeans.model.FabricException;

/** Passes everything on, for a test to override what it watches or spoils. */
class ForwardingTransport implements MadTransport {
  private final MadTransport real;

  ForwardingTransport(MadTransport real) {
    this.real = real;
  }

  @Override
  public void send(Mad mad, MadAddress to, int timeoutMillis) throws FabricException {
    real.send(mad, to, timeoutMillis);
  }

  @Override
  public Arrival receive(int waitMillis) throws FabricException {
    return real.receive(waitMillis);
  }

  @Override
  public HostPort port() throws FabricException {
    return real.port();
  }

  @Override
  public int planes() {
    return real.planes();
  }

  @Override
  public boolean claimReports() throws FabricException {
    return real.claimReports();
  }

  @Override
  public void close() {
    real.close();
  }
}
