package io.fabricbeans.infiniband.umad;

import static java.util.Objects.requireNonNull;

import com.sun.jna.Function;
import com.sun.jna.Memory;
import com.sun.jna.Native;
import com.sun.jna.NativeLong;
import com.sun.jna.Platform;
import io.fabricbeans.infiniband.mad.Mad;
import io.fabricbeans.infiniband.mad.MadClass;
import io.fabricbeans.infiniband.transport.Arrival;
import io.fabricbeans.infiniband.transport.HostPort;
import io.fabricbeans.infiniband.transport.MadAddress;
import io.fabricbeans.infiniband.transport.MadTransport;
import io.fabricbeans.model.FabricException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Moves MADs through an open port. */
final class UmadTransport implements MadTransport {

  /** The events and revents of a {@code struct pollfd} that waits for input, as one int. */
  private static final int POLL_IN =
      ByteBuffer.allocate(Integer.BYTES)
          .order(ByteOrder.nativeOrder())
          .putShort((short) 1)
          .getInt(0);

  private final Libibumad umad;
  private final UmadPorts ports;
  private final HostPort port;
  private final OpenPort files;
  private final int[] readable;
  private final Memory length = new Memory(Integer.BYTES);
  private final ByteBuffer lengthView = length.getByteBuffer(0, Integer.BYTES);
  private final Mad received = new Mad();
  private UmadBuffer buffer;
  private int lastRead;

  UmadTransport(Libibumad umad, UmadPorts ports, HostPort port, OpenPort files) {
    this.umad = umad;
    this.ports = ports;
    this.port = port;
    this.files = files;
    this.readable = files.files();
    // Only now is the header's size known: opening a port makes it grow.
    buffer = new UmadBuffer(umad.umad_size(), Mad.SIZE);
  }

  @Override
  public boolean register(MadClass madClass) {
    return files.register(madClass);
  }

  @Override
  public int planes() {
    return files.planes();
  }

  @Override
  public Map<Integer, String> closedPlanes() {
    return files.closedPlanes;
  }

  @Override
  public boolean claimReports() {
    return files.claimReports();
  }

  @Override
  public void send(Mad mad, MadAddress to, int timeoutMillis) throws FabricException {
    MadClass madClass = requireNonNull(mad.madClass());
    int file = files.fileFor(mad, madClass);
    int agent = files.agent(file, madClass);
    buffer.write(mad, to);
    if (umad.umad_send(file, agent, buffer.pointer(), Mad.SIZE, timeoutMillis, 0) < 0) {
      int errno = Native.getLastError();
      // These concern one packet, which then counts as lost when its deadline passes.
      if (errno != Libibumad.EINVAL && errno != Libibumad.ENOMEM && errno != Libibumad.EINTR) {
        throw lost("send", errno);
      }
    }
  }

  @Override
  public @Nullable Arrival receive(int waitMillis) throws FabricException {
    Arrival arrival = readAny();
    if (arrival != null || waitMillis == 0) {
      return arrival;
    }
    // The result is of no interest: a signal looks like a failure, and the read tells the truth.
    if (readable.length == 1) {
      umad.umad_poll(readable[0], waitMillis);
    } else {
      int[] wanted = IntStream.of(readable).flatMap(file -> IntStream.of(file, POLL_IN)).toArray();
      Function.getFunction(Platform.C_LIBRARY_NAME, "poll")
          .invokeInt(new Object[] {wanted, new NativeLong(readable.length), waitMillis});
    }
    return readAny();
  }

  /** The files take turns, so that a busy plane keeps no other waiting. */
  private @Nullable Arrival readAny() throws FabricException {
    Arrival arrival = null;
    for (int tried = 0; arrival == null && tried < readable.length; tried++) {
      lastRead = (lastRead + 1) % readable.length;
      arrival = read(readable[lastRead]);
    }
    return arrival;
  }

  private @Nullable Arrival read(int file) throws FabricException {
    lengthView.putInt(0, buffer.madCapacity());
    int result = umad.umad_recv(file, buffer.pointer(), length, 0);
    int size = lengthView.getInt(0);
    if (result >= 0) {
      return buffer.read(received, size);
    }
    if (result == -Libibumad.ENOSPC && size > buffer.madCapacity()) {
      // Left unread, a message that is too long would block all that come after it.
      buffer.close();
      buffer = new UmadBuffer(umad.umad_size(), size);
      return read(file);
    }
    if (result == -Libibumad.EAGAIN || result == -Libibumad.EINTR) {
      return null;
    }
    throw lost("receive", -result);
  }

  private FabricException lost(String action, int errno) {
    return new FabricException(
        "cannot %s on %s (errno %d): check the adapter and its driver"
            .formatted(action, port.label(), errno));
  }

  @Override
  public HostPort port() throws FabricException {
    return ports.reread(port);
  }

  @Override
  public void closeForRetry() {
    ports.reopen(port, files);
    free();
  }

  @Override
  public void close() {
    files.close();
    free();
  }

  private void free() {
    buffer.close();
    length.close();
  }
}
