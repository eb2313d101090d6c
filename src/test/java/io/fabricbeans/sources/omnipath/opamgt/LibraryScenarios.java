package io.fabricbeans.sources.omnipath.opamgt;

import static io.fabricbeans.sources.omnipath.Bench.TREE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.sun.jna.Memory;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Pointer;
import com.sun.jna.ptr.PointerByReference;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.FabricSource;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Lid;
import io.fabricbeans.model.Notice;
import io.fabricbeans.model.NoticeSource;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.ResetOutcome;
import io.fabricbeans.model.Survey;
import io.fabricbeans.model.TrapKind;
import io.fabricbeans.model.Width;
import io.fabricbeans.sources.omnipath.Bench;
import io.fabricbeans.sources.omnipath.OmniPathSource;
import io.fabricbeans.sources.omnipath.records.CountersRecord;
import io.fabricbeans.sources.omnipath.records.Frame;
import io.fabricbeans.sources.omnipath.sim.BadReply;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The in-band binding on Debian's real libopamgt. Without hardware two calls cannot work, so
 * opening a port connects to a simulated front end instead, and registering for a trap is only
 * noted.
 */
final class LibraryScenarios {
  private static final PortId UPLINK = TREE.uplink(1, 1);
  private static final Duration PATIENCE = Duration.ofMinutes(1);
  private static final int OOB_INPUT_SIZE = 1568;

  private final Bench bench = new Bench();
  private final Opamgt real = Opamgt.load();
  private final List<Integer> registered = new CopyOnWriteArrayList<>();
  private final AtomicInteger openHandles = new AtomicInteger();

  /** The library keeps a pointer to the host's name. */
  private final Memory host = new Memory(64);

  public static void main(String[] arguments) throws ReflectiveOperationException {
    LibraryScenarios.class.getDeclaredMethod(arguments[0]).invoke(new LibraryScenarios());
    System.out.println(arguments[0] + " passed");
  }

  void givesTheSameSnapshotAsTheJavaClient() throws Exception {
    bench.fabric.unlink(UPLINK);
    bench.fabric.relink(UPLINK);
    bench.fabric.downgrade(UPLINK, Width.X3, Width.X2);
    bench.fabric.setQuality(UPLINK, 2);
    bench.fabric.retrain(TREE.uplink(2, 2), Width.X3);
    bench.fabric.setSilent(TREE.hostPort(4), true);
    Bench.fillCounters(bench.fabric, UPLINK);
    bench.nextImage();
    try (FabricSource java = bench.open();
        FabricSource library = open(PATIENCE)) {
      Survey expected = java.discover(count -> {});
      Survey found = library.discover(count -> {});

      assertThat(found.topology().nodes()).hasSize(11).isEqualTo(expected.topology().nodes());
      Set<PortId> cabled = Set.of(UPLINK, TREE.hostPort(3));
      assertThat(library.inspect(cabled, false, any -> true).ports())
          .hasSize(2)
          .isEqualTo(java.inspect(cabled, false, any -> true).ports());
      assertThat(found.topology().origin()).isEqualTo(TREE.hostPort(1));
      assertThat(found.samples())
          .hasSize(23)
          .allSatisfy(
              (port, sample) -> assertThat(sample.repeats(expected.samples().get(port))).isTrue());
      assertThat(found.management().managers())
          .usingRecursiveComparison()
          .ignoringFields("activityCount")
          .isEqualTo(expected.management().managers());
      assertThat(found.image()).isEqualTo(expected.image());
      assertThat(library.switchCosts()).isNotNull().isEqualTo(java.switchCosts());
      assertThat(bench.frontEnd.performance().frozenImages()).isZero();

      List<Frame> clears = new CopyOnWriteArrayList<>();
      bench.frontEnd.inject(
          request -> {
            if (request.attribute() == CountersRecord.CLEAR) {
              clears.add(request);
            }
            return Optional.empty();
          });
      for (FabricSource source : List.of(java, library)) {
        assertThat(source.reset(Map.of(UPLINK, Set.copyOf(Counter.ALL))).get(UPLINK))
            .isInstanceOf(ResetOutcome.Cleared.class);
      }
      assertThat(clears.get(1).payload().toBytes())
          .isEqualTo(clears.get(0).payload().toBytes())
          .endsWith(0xFF, 0xFF, 0xFF, 0xE0);
      assertThat(clears.get(1).method()).isEqualTo(clears.get(0).method());
    }
    await().atMost(PATIENCE).until(() -> openHandles.get() == 0);

    HfiPort absent = new HfiPort(real, "hfi1_99", 1, new Guid(1), PATIENCE);
    assertThatThrownBy(absent::openHandle).hasMessageContaining("libopamgt cannot open hfi1_99:1");
  }

  void deliversTraps() throws Exception {
    List<Notice> heard = new CopyOnWriteArrayList<>();
    try (FabricSource source = open(PATIENCE)) {
      NoticeSource traps = source.subscribe(heard::add);
      Notice ready = new Notice(TrapKind.VENDOR, 7, null, null, null);
      await()
          .atMost(PATIENCE)
          .until(
              () -> {
                bench.frontEnd.push(ready);
                return heard.contains(ready);
              });
      List<Notice> sent =
          List.of(
              new Notice(TrapKind.LINK_INTEGRITY, 129, new Lid(0x12345), 17, null),
              new Notice(
                  TrapKind.GID_OUT_OF_SERVICE, 65, null, null, new Guid(0x0102030405060708L)),
              new Notice(TrapKind.BAD_P_KEY, 257, new Lid(9), null, null),
              new Notice(TrapKind.LINK_WIDTH_DOWNGRADE, 2048, new Lid(7), null, null),
              new Notice(TrapKind.COST_MATRIX_CHANGE, 2049, null, null, null));
      sent.forEach(bench.frontEnd::push);
      await().atMost(PATIENCE).until(() -> heard.containsAll(sent));
      assertThat(registered).contains(64, 65, 128, 129, 2048, 2049);
      assertThat(traps.health().working()).isTrue();
    }
    await().atMost(PATIENCE).until(() -> openHandles.get() == 0);
  }

  void survivesAManagerThatMisbehaves() throws Exception {
    try (FabricSource source = open(PATIENCE)) {
      // On one handle, a second call to such a peer would abort the JVM.
      bench.frontEnd.inject(request -> Optional.of(BadReply.NOT_A_FRONT_END));
      assertThatThrownBy(() -> source.poll(Set.of(), Set.of())).isInstanceOf(FabricException.class);
      assertThatThrownBy(() -> source.poll(Set.of(), Set.of())).isInstanceOf(FabricException.class);

      bench.frontEnd.inject(
          request ->
              Optional.of(BadReply.CLOSE)
                  .filter(fault -> request.service() == Frame.PERFORMANCE_ADMINISTRATION));
      assertThat(source.poll(Set.of(), Set.of()).image().whyNoNewer()).contains("unavailable");

      bench.frontEnd.inject(request -> Optional.empty());
      assertThat(source.poll(Set.of(), Set.of()).samples()).hasSize(24);
    }
    try (FabricSource source = open(Duration.ofSeconds(1))) {
      bench.frontEnd.inject(request -> Optional.of(BadReply.STALL_MID_FRAME));
      assertThatThrownBy(() -> source.poll(Set.of(), Set.of()))
          .hasMessageContaining("did not return within 1000 ms");
    }
  }

  private FabricSource open(Duration timeout) {
    Opamgt library =
        (Opamgt)
            Proxy.newProxyInstance(
                Opamgt.class.getClassLoader(),
                new Class<?>[] {Opamgt.class},
                (proxy, method, arguments) ->
                    switch (method.getName()) {
                      case "omgtOpenPort" -> connect((PointerByReference) arguments[0]);
                      case "omgtSaRegisterTrap" -> {
                        registered.add((int) (short) arguments[1]);
                        yield Opamgt.SUCCESS;
                      }
                      default -> {
                        openHandles.addAndGet(method.getName().equals("omgtClosePort") ? -1 : 0);
                        yield method.invoke(real, arguments);
                      }
                    });
    Guid own = TREE.topology().port(TREE.hostPort(1)).address().portGuid();
    return new OmniPathSource(
        new InBandSession(new HfiPort(library, "hfi1_0", 1, own, timeout)), bench::now);
  }

  private int connect(PointerByReference handle) {
    NativeLibrary library = NativeLibrary.getInstance(Opamgt.FILE);
    host.setString(0, bench.frontEnd.host());
    try (Memory input = new Memory(OOB_INPUT_SIZE)) {
      input.clear();
      input.setPointer(0, host);
      input.setShort(8, (short) bench.frontEnd.port());
      int status =
          library
              .getFunction("omgt_oob_connect")
              .invokeInt(new Object[] {handle, input, Pointer.NULL});
      library
          .getFunction("omgt_set_timeout")
          .invokeVoid(new Object[] {handle.getValue(), (int) PATIENCE.toMillis()});
      openHandles.incrementAndGet();
      return status;
    }
  }
}
