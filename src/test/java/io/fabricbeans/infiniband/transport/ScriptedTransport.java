package io.fabricbeans.infiniband.transport;

import io.fabricbeans.infiniband.mad.Field;
import io.fabricbeans.infiniband.mad.Mad;
import io.fabricbeans.infiniband.mad.MadClass;
import io.fabricbeans.model.Address;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Lid;
import io.fabricbeans.model.PhysicalState;
import io.fabricbeans.model.PortState;
import io.fabricbeans.model.Technology;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;

/** A port on which a script decides what comes back for each MAD. */
final class ScriptedTransport implements MadTransport {
  record Sent(Mad mad, MadAddress to, int timeoutMillis) {}

  static final MadAddress FAR_END = MadAddress.general(9, 2, 1);

  final List<Sent> sent = new ArrayList<>();
  final Deque<Arrival> arrivals = new ArrayDeque<>();
  Function<Mad, List<Arrival>> script = request -> List.of(reply(request.response(0)));
  Runnable beforeReceive = () -> {};
  PhysicalState link = PhysicalState.LINK_UP;
  MadClass refusedClass;
  boolean closed;

  static Arrival reply(Mad mad) {
    return new Arrival.Received(mad, FAR_END);
  }

  @Override
  public void send(Mad mad, MadAddress to, int timeoutMillis) {
    Mad copy = mad.copy();
    sent.add(new Sent(copy, to, timeoutMillis));
    if (timeoutMillis > 0) {
      // As the kernel does.
      copy.set(new Field(64, 32), 0xABCD);
      arrivals.addAll(script.apply(copy));
    }
  }

  @Override
  public Arrival receive(int waitMillis) {
    beforeReceive.run();
    return arrivals.poll();
  }

  @Override
  public HostPort port() {
    Guid guid = new Guid(1);
    return new HostPort(
        "mlx5_0",
        1,
        Technology.INFINIBAND,
        "",
        guid,
        new Address(guid, new Lid(1), 0, false),
        PortState.ACTIVE,
        link,
        new HostPort.Subnet(0, 1, 0),
        List.of(0xFFFF, 0x0001, 0x8001),
        null);
  }

  @Override
  public int planes() {
    return 1;
  }

  @Override
  public boolean register(MadClass madClass) {
    return madClass != refusedClass;
  }

  @Override
  public boolean claimReports() {
    return true;
  }

  @Override
  public void close() {
    closed = true;
  }
}
