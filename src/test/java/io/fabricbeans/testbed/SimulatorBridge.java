package io.fabricbeans.testbed;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.infiniband.mad.Attribute;
import io.fabricbeans.infiniband.mad.DirectedRoute;
import io.fabricbeans.infiniband.mad.Mad;
import io.fabricbeans.infiniband.mad.MadClass;
import io.fabricbeans.infiniband.mad.NodeInfo;
import io.fabricbeans.infiniband.mad.PortInfo;
import io.fabricbeans.infiniband.sim.Simulator;
import io.fabricbeans.infiniband.transport.Arrival;
import io.fabricbeans.infiniband.transport.HostPort;
import io.fabricbeans.infiniband.transport.MadAddress;
import io.fabricbeans.infiniband.transport.MadTransport;
import io.fabricbeans.model.FabricException;
import io.fabricbeans.runtime.DaemonThreads;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.DatagramChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;

/**
 * Serves the built-in simulator on ibsim's client protocol, over UDP on loopback, so that programs
 * reach it through the real libibumad. They sit on the simulator's first local port. MADs of every
 * class pass unread.
 *
 * <p>The client library cuts replies to 224 bytes, and carries no service level, P_Key or Q_Key.
 * Reports are not forwarded.
 */
public final class SimulatorBridge implements AutoCloseable {
  private static final String NODE = "simulated";

  // A control message has four words in the host's byte order: magic, client, type and length.
  private static final int CONTROL_SIZE = 80;
  private static final int TYPE = 8;
  private static final int CONTROL_DATA = 16;
  private static final int REFUSED = 0;
  private static final int CONNECT = 1;
  private static final int DISCONNECT = 2;
  private static final int GET_VENDOR = 4;
  private static final int GET_NODE_INFO = 7;
  private static final int GET_PORT_INFO = 8;
  private static final int GET_P_KEYS = 10;

  // A packet is big-endian, and each LID is in the first half of its word.
  private static final int DESTINATION_LID = 0;
  private static final int SOURCE_LID = 4;
  private static final int DESTINATION_QP = 8;
  private static final int SOURCE_QP = 12;
  private static final int STATUS = 16;
  private static final int LENGTH = 24;
  private static final int MAD = 32;
  private static final int TIMED_OUT = 110;

  private static final int TIMEOUT_MILLIS = 200;

  private interface Service {
    void answer(ByteBuffer message) throws FabricException;
  }

  private final DebianPackages packages = DebianPackages.group("infiniband");
  private final Simulator simulator;
  private final Path folder;
  private final MadTransport transport;
  private final List<DatagramChannel> channels = new ArrayList<>();
  private final List<Thread> threads = new ArrayList<>();
  private final List<Exception> failures = new CopyOnWriteArrayList<>();
  private final int port;
  private volatile long ownKey;

  /** Held to answer a MAD. It is fair, so that {@link #pause} gets its turn. */
  private final Semaphore running = new Semaphore(1, true);

  /** Programs leave their files in {@code folder}. Skips the test if the packages are missing. */
  public SimulatorBridge(Simulator simulator, Path folder) throws IOException, FabricException {
    this.simulator = simulator;
    this.folder = folder;
    transport = simulator.open(simulator.list().get(0));
    port = bindTwoPortsInARow();
    serve(channels.get(0), CONTROL_SIZE, this::control);
    serve(channels.get(1), MAD + Mad.SIZE, this::packet);
  }

  /** The local port's M_Key, for what a real host's kernel tells of its port without one. */
  public void ownKey(long key) {
    ownKey = key;
  }

  /** The variables that attach a process, such as the packaged daemon. */
  public Map<String, String> environment() {
    Map<String, String> variables = new HashMap<>(packages.environment());
    variables.put("LD_PRELOAD", packages.library("umad2sim/libumad2sim.so").toString());
    variables.put("IBSIM_SERVER_NAME", "127.0.0.1");
    variables.put("IBSIM_SERVER_PORT", Integer.toString(port));
    variables.put("SIM_HOST", NODE);
    return variables;
  }

  /** A command for one of Debian's tools, or for another program by its absolute path. */
  public ProcessBuilder command(String tool, String... arguments) {
    ProcessBuilder command = packages.command(tool, arguments).directory(folder.toFile());
    command.environment().putAll(environment());
    return command;
  }

  /** Runs a tool, and gives its two outputs together. It must succeed. */
  public String run(String tool, String... arguments) throws IOException {
    try (Child child =
        new Child(command(tool, arguments), Files.createTempFile(folder, "tool", ".out"))) {
      assertThat(child.awaitExit()).as(() -> tool + " said:\n" + child.output()).isZero();
      return child.output();
    }
  }

  /** Leaves MADs waiting until {@link #resume}. */
  public void pause() {
    running.acquireUninterruptibly();
  }

  public void resume() {
    running.release();
  }

  /** Client N sends its MADs to the port N + 1 above the control port. All of ours are client 0. */
  private int bindTwoPortsInARow() throws IOException {
    while (true) {
      DatagramChannel control = DatagramChannel.open().bind(loopback(0));
      DatagramChannel packets = DatagramChannel.open();
      int first = control.socket().getLocalPort();
      try {
        channels.addAll(List.of(control, packets.bind(loopback(first + 1))));
        return first;
      } catch (BindException inUse) {
        control.close();
        packets.close();
      }
    }
  }

  private static SocketAddress loopback(int port) {
    return new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
  }

  /** Each reply is the message itself, changed, and goes back where it came from. */
  private void serve(DatagramChannel channel, int size, Service service) {
    Runnable loop =
        () -> {
          while (channel.isOpen()) {
            try {
              ByteBuffer message = ByteBuffer.allocate(size);
              SocketAddress client = channel.receive(message);
              service.answer(message);
              channel.send(message.clear(), client);
            } catch (ClosedChannelException closed) {
              return;
            } catch (IOException | FabricException | RuntimeException e) {
              failures.add(e);
            }
          }
        };
    Thread thread = DaemonThreads.create("simulator-bridge", loop);
    threads.add(thread);
    thread.start();
  }

  private void control(ByteBuffer message) throws FabricException {
    ByteBuffer data = message.slice(CONTROL_DATA, CONTROL_SIZE - CONTROL_DATA);
    switch (message.order(ByteOrder.nativeOrder()).getInt(TYPE)) {
      case CONNECT -> data.putInt(0);
      case DISCONNECT, GET_VENDOR -> {}
      case GET_NODE_INFO -> data.put(local(NodeInfo.ATTRIBUTE));
      case GET_PORT_INFO -> data.put(local(PortInfo.ATTRIBUTE));
      case GET_P_KEYS ->
          simulator.list().get(0).pKeys().forEach(key -> data.putShort(key.shortValue()));
      default -> message.putInt(TYPE, REFUSED);
    }
  }

  /** An attribute of the local port, of which the client makes its imitation of sysfs. */
  private ByteBuffer local(Attribute attribute) throws FabricException {
    Mad request = new Mad().begin(MadClass.DIRECTED_ROUTE, Mad.GET, attribute, 0);
    DirectedRoute.LOCAL.writeTo(request.set(Mad.M_KEY, ownKey));
    return ByteBuffer.wrap(
        exchange(request, MadAddress.DIRECTED).bytes(),
        MadClass.DIRECTED_ROUTE.dataOffset(),
        attribute.size());
  }

  private void packet(ByteBuffer packet) throws FabricException {
    Mad request = new Mad();
    packet.get(MAD, request.bytes());
    int lid = Short.toUnsignedInt(packet.getShort(DESTINATION_LID));
    int qp = packet.getInt(DESTINATION_QP);
    HostPort local = transport.port();
    Mad reply =
        exchange(
            request,
            qp == 0
                ? MadAddress.smp(lid)
                : new MadAddress(
                    lid, qp, MadAddress.GENERAL_Q_KEY, local.subnet().smSl(), 0, null));
    packet
        .putShort(DESTINATION_LID, packet.getShort(SOURCE_LID))
        .putShort(SOURCE_LID, (short) lid)
        .putInt(DESTINATION_QP, packet.getInt(SOURCE_QP))
        .putInt(SOURCE_QP, qp)
        .putLong(LENGTH, Mad.SIZE);
    if (reply == null) {
      packet.putInt(STATUS, TIMED_OUT);
    } else {
      // The client keeps its agent's number in the half of the ID that the simulator replaces.
      packet.put(MAD, reply.set(Mad.TRANSACTION_ID, request.getLong(Mad.TRANSACTION_ID)).bytes());
    }
  }

  /** The reply, or null if none comes. */
  private Mad exchange(Mad request, MadAddress to) throws FabricException {
    running.acquireUninterruptibly();
    try {
      transport.send(request, to, TIMEOUT_MILLIS);
      for (Arrival next; (next = transport.receive(TIMEOUT_MILLIS)) != null; ) {
        if (next.mad().get(Mad.TRANSACTION_ID_LOW) == request.get(Mad.TRANSACTION_ID_LOW)) {
          return next instanceof Arrival.Received ? next.mad().copy() : null;
        }
      }
      return null;
    } finally {
      running.release();
    }
  }

  /** Close attached processes first: they hang without it. */
  @Override
  public void close() throws IOException, InterruptedException {
    for (DatagramChannel channel : channels) {
      channel.close();
    }
    resume();
    for (Thread thread : threads) {
      thread.join();
    }
    transport.close();
    assertThat(failures).isEmpty();
  }
}
