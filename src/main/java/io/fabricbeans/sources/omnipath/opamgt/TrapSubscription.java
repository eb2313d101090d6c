package io.fabricbeans.sources.omnipath.opamgt;

import com.sun.jna.Native;
import com.sun.jna.Pointer;
import com.sun.jna.ptr.LongByReference;
import com.sun.jna.ptr.PointerByReference;
import io.fabricbeans.model.ComponentHealth;
import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.Notice;
import io.fabricbeans.model.NoticeSource;
import io.fabricbeans.runtime.DaemonThreads;
import io.fabricbeans.sources.omnipath.records.NoticeRecord;
import io.fabricbeans.sources.omnipath.records.Struct;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/**
 * Receives traps on a handle and a thread of its own. The library answers each report, registers
 * again with a new master, and unregisters when the handle is closed.
 */
final class TrapSubscription implements NoticeSource, AutoCloseable {
  private static final String NAME = "SA subscription";
  private static final List<Integer> TRAPS =
      List.of(64, 65, 128, 129, 130, 131, 144, 145, 256, 257, 258, 259, 2048, 2049);
  private static final int WAIT_MILLIS = 250;
  private static final int RETRY_SECONDS = 5;
  private static final long GOODBYE_MILLIS = 2000;

  /** The limit on locked memory is the whole process's. */
  private static final AtomicInteger LISTENING = new AtomicInteger();

  private final HfiPort port;
  private final Opamgt library;
  private final Consumer<Notice> sink;
  private final CountDownLatch closed = new CountDownLatch(1);
  private final Thread thread = DaemonThreads.create("omni-path-traps", this::run);
  private volatile ComponentHealth health = new ComponentHealth(NAME, true, "subscribing");

  private TrapSubscription(HfiPort port, Consumer<Notice> sink) {
    this.port = port;
    this.library = port.library();
    this.sink = sink;
  }

  static TrapSubscription start(HfiPort port, Consumer<Notice> sink) {
    TrapSubscription subscription = new TrapSubscription(port, sink);
    subscription.thread.start();
    return subscription;
  }

  @Override
  public Reach reach() {
    return Reach.FORWARDED;
  }

  @Override
  public ComponentHealth health() {
    return health;
  }

  @Override
  public void close() {
    closed.countDown();
    try {
      thread.join(GOODBYE_MILLIS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void run() {
    try {
      do {
        try {
          LockedMemory.require(Path.of("/proc/self"), LISTENING.incrementAndGet());
          listen();
        } catch (FabricException | RuntimeException | LinkageError e) {
          health = new ComponentHealth(NAME, false, String.valueOf(e.getMessage()));
        } finally {
          LISTENING.decrementAndGet();
        }
      } while (!closed.await(RETRY_SECONDS, TimeUnit.SECONDS));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void listen() throws FabricException {
    Pointer handle = port.openHandle();
    try {
      for (int trap : TRAPS) {
        require(
            library.omgtSaRegisterTrap(handle, (short) trap, null), "subscribe to trap " + trap);
      }
      health = new ComponentHealth(NAME, true, "through " + port.label());
      while (closed.getCount() > 0) {
        receive(handle);
      }
    } finally {
      library.omgtClosePort(handle);
    }
  }

  private void receive(Pointer handle) throws FabricException {
    PointerByReference notice = new PointerByReference();
    LongByReference length = new LongByReference();
    int status = library.omgtSaGetNoticeReport(handle, notice, length, null, WAIT_MILLIS);
    if (status == Opamgt.TIMEOUT) {
      return;
    }
    require(status, "receive traps");
    try {
      // The library may claim more bytes than a notice has.
      byte[] bytes =
          notice.getValue().getByteArray(0, (int) Math.min(length.getValue(), NoticeRecord.SIZE));
      sink.accept(
          NoticeRecord.decode(
              new Struct(Arrays.copyOf(bytes, NoticeRecord.SIZE), ByteOrder.nativeOrder())));
    } finally {
      Native.free(Pointer.nativeValue(notice.getValue()));
    }
  }

  private void require(int status, String what) throws FabricException {
    if (status != Opamgt.SUCCESS) {
      throw new FabricException(
          "cannot "
              + what
              + " through "
              + port.label()
              + " ("
              + library.omgtStatusTotext(status)
              + "): check access to /dev/infiniband/uverbs*, and the fabric manager");
    }
  }
}
