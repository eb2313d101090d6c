package io.fabricbeans.sources.omnipath.opamgt;

import com.sun.jna.Pointer;
import com.sun.jna.ptr.IntByReference;
import com.sun.jna.ptr.PointerByReference;
import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.MadStatistics;
import io.fabricbeans.model.Notice;
import io.fabricbeans.model.NoticeSource;
import io.fabricbeans.model.Text;
import io.fabricbeans.runtime.DaemonThreads;
import io.fabricbeans.sources.omnipath.DeclinedException;
import io.fabricbeans.sources.omnipath.ManagerSession;
import io.fabricbeans.sources.omnipath.records.CountersRecord;
import io.fabricbeans.sources.omnipath.records.ImageRecord;
import io.fabricbeans.sources.omnipath.records.MadStatus;
import io.fabricbeans.sources.omnipath.records.ManagerTable;
import io.fabricbeans.sources.omnipath.records.Struct;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Asks the fabric manager through libopamgt. One thread owns the handle, so that a call which never
 * returns costs only that thread.
 *
 * <p>A handle is dropped after any error: the library may then pair replies with the wrong
 * requests, and would show the old MAD status after a timeout. A prompt refusal of one port's
 * counters is no error: the manager skips some ports at every poll.
 */
final class InBandSession implements ManagerSession {
  /** All zeroes, it selects every record. */
  private static final int SELECTOR_SIZE = 168;

  private static final int SELECT_BY_LID = 11;
  private static final int SELECTOR_VALUE = 8;

  /** The library waits at least a second before it gives up on a reply. */
  private static final long PROMPT_NANOS = Duration.ofMillis(900).toNanos();

  /** How a call ended: the library's status, and the manager's if a reply came. */
  private record Outcome(int status, int madStatus) {}

  private final HfiPort port;
  private final Opamgt library;
  private final ExecutorService owner =
      Executors.newSingleThreadExecutor(DaemonThreads.named("omni-path-opamgt"));
  private final AtomicLong sent = new AtomicLong();
  private final AtomicLong timeouts = new AtomicLong();
  private @Nullable Pointer open;
  private boolean refusedBefore;
  private @Nullable TrapSubscription subscription;

  InBandSession(HfiPort port) {
    this.port = port;
    this.library = port.library();
  }

  @Override
  public String label() {
    return port.label();
  }

  @Override
  public Guid localPort() {
    return port.portGuid();
  }

  @Override
  public List<Struct> table(ManagerTable table) throws FabricException, DeclinedException {
    return select(table, new byte[SELECTOR_SIZE]);
  }

  @Override
  public List<Struct> table(ManagerTable table, int lid) throws FabricException, DeclinedException {
    ByteBuffer selector = ByteBuffer.allocate(SELECTOR_SIZE).order(ByteOrder.nativeOrder());
    return select(table, selector.putInt(0, SELECT_BY_LID).putInt(SELECTOR_VALUE, lid).array());
  }

  private List<Struct> select(ManagerTable table, byte[] selector)
      throws FabricException, DeclinedException {
    List<Struct> records = new ArrayList<>();
    Outcome outcome =
        call(handle -> query(handle, table, selector, records), library::omgtGetSaMadStatus);
    if (outcome.status() == Opamgt.SUCCESS) {
      return records;
    }
    if (outcome.madStatus() != 0) {
      throw new DeclinedException(outcome.madStatus());
    }
    String remedy =
        outcome.status() == Opamgt.PROTECTION
            ? "this port needs full membership of the management partition"
            : "check that one is running";
    throw new FabricException(
        "no answer from a fabric manager through "
            + label()
            + " ("
            + library.omgtStatusTotext(outcome.status())
            + "): "
            + remedy);
  }

  @Override
  public Struct image(long image) throws FabricException, DeclinedException {
    byte[] info = new byte[ImageRecord.SIZE];
    performance(handle -> library.omgtPaGetImageInfo(handle, Opamgt.ImageId.of(image), info));
    return decoded(info);
  }

  @Override
  public long freeze() throws FabricException, DeclinedException {
    byte[] frozen = new byte[ImageRecord.ID_SIZE];
    performance(
        handle -> library.omgtPaFreezeImage(handle, Opamgt.ImageId.of(ImageRecord.LIVE), frozen));
    return decoded(frozen).getLong(ImageRecord.NUMBER);
  }

  @Override
  public void renew(long image) throws FabricException, DeclinedException {
    performance(handle -> library.omgtPaRenewImage(handle, Opamgt.ImageId.of(image)));
  }

  @Override
  public void release(long image) throws FabricException, DeclinedException {
    performance(handle -> library.omgtPaReleaseImage(handle, Opamgt.ImageId.of(image)));
  }

  @Override
  public Struct counters(long image, int lid, int number)
      throws FabricException, DeclinedException {
    byte[] counters = new byte[CountersRecord.SIZE];
    performance(
        handle ->
            library.omgtPaGetPortStats2(
                handle, Opamgt.ImageId.of(image), lid, (byte) number, null, counters, null, 0, 0));
    return decoded(counters);
  }

  @Override
  public void clear(int lid, int number, int mask) throws FabricException, DeclinedException {
    performance(
        handle ->
            library.paClientClrPortCounters(
                handle, Opamgt.ImageId.of(ImageRecord.LIVE), lid, (byte) number, mask));
  }

  @Override
  public NoticeSource subscribe(Consumer<Notice> sink) {
    subscription = TrapSubscription.start(port, sink);
    return subscription;
  }

  @Override
  public MadStatistics statistics() {
    return new MadStatistics(sent.get(), timeouts.get(), 0);
  }

  @Override
  public void close() {
    if (!owner.isShutdown()) {
      owner.execute(this::dropHandle);
      owner.shutdown();
    }
    if (subscription != null) {
      subscription.close();
    }
  }

  private int query(Pointer handle, ManagerTable table, byte[] selector, List<Struct> records) {
    IntByReference count = new IntByReference();
    PointerByReference result = new PointerByReference();
    int status =
        switch (table) {
          case NODES -> library.omgtSaGetNodeRecords(handle, selector, count, result);
          case PORTS -> library.omgtSaGetPortinfoRecords(handle, selector, count, result);
          case MANAGERS -> library.omgtSaGetSminfoRecords(handle, selector, count, result);
          case LINKS -> library.omgtSaGetLinkRecords(handle, selector, count, result);
          case COSTS -> library.omgtSaGetSwitchcostRecords(handle, selector, count, result);
          case CABLES -> library.omgtSaGetCableinfoRecords(handle, selector, count, result);
        };
    if (status == Opamgt.SUCCESS && count.getValue() > 0) {
      try {
        int size = table.recordSize();
        records.addAll(
            decoded(result.getValue().getByteArray(0, count.getValue() * size)).split(size, size));
      } finally {
        library.omgtSaFreeRecords(result.getValue());
      }
    }
    return status;
  }

  /** A silent performance manager costs us the counters, but not the fabric. */
  private void performance(ToIntFunction<Pointer> function)
      throws FabricException, DeclinedException {
    Outcome outcome = call(function, library::omgtGetPaMadStatus);
    if (outcome.status() != Opamgt.SUCCESS) {
      throw new DeclinedException(
          outcome.madStatus() != 0 ? outcome.madStatus() : MadStatus.PA_UNAVAILABLE);
    }
  }

  private Outcome call(ToIntFunction<Pointer> function, ToIntFunction<Pointer> madStatus)
      throws FabricException {
    if (owner.isShutdown()) {
      throw new FabricException(label() + " is closed");
    }
    sent.incrementAndGet();
    try {
      return owner
          .submit(() -> callHere(function, madStatus))
          .get(port.timeout().toMillis(), TimeUnit.MILLISECONDS);
    } catch (TimeoutException e) {
      timeouts.incrementAndGet();
      close();
      throw new FabricException(
          "libopamgt did not return within "
              + port.timeout().toMillis()
              + " ms on "
              + label()
              + ": check the port and the fabric manager",
          e);
    } catch (ExecutionException e) {
      throw e.getCause() instanceof FabricException cause
          ? cause
          : new FabricException(
              "libopamgt cannot be used: " + Text.oneLine(String.valueOf(e.getCause())), e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new FabricException(label() + " was left in the middle of a request", e);
    }
  }

  private Outcome callHere(ToIntFunction<Pointer> function, ToIntFunction<Pointer> madStatus)
      throws FabricException {
    Pointer handle = open != null ? open : port.openHandle();
    open = handle;
    long start = System.nanoTime();
    int status = function.applyAsInt(handle);
    boolean prompt = System.nanoTime() - start < PROMPT_NANOS;
    Outcome outcome =
        new Outcome(status, prompt || !refusedBefore ? madStatus.applyAsInt(handle) & 0xFFFF : 0);
    boolean refused = prompt && MadStatus.ofOnePort(outcome.madStatus());
    refusedBefore |= refused;
    if (outcome.status() != Opamgt.SUCCESS && !refused) {
      timeouts.addAndGet(outcome.madStatus() == 0 ? 1 : 0);
      dropHandle();
    }
    return outcome;
  }

  private void dropHandle() {
    if (open != null) {
      library.omgtClosePort(open);
      open = null;
      refusedBefore = false;
    }
  }

  private static Struct decoded(byte[] bytes) {
    return new Struct(bytes, ByteOrder.nativeOrder());
  }
}
