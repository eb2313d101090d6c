package io.fabricbeans.monitor;

import static org.awaitility.Awaitility.await;

import io.fabricbeans.formats.FormatException;
import io.fabricbeans.health.Status;
import io.fabricbeans.health.Thresholds;
import io.fabricbeans.health.checks.FabricCheck;
import io.fabricbeans.infiniband.InfinibandFinder;
import io.fabricbeans.infiniband.InfinibandSettings;
import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.infiniband.sim.Simulator;
import io.fabricbeans.jmx.BeanNames;
import io.fabricbeans.jmx.Publisher;
import io.fabricbeans.model.Attachment;
import io.fabricbeans.model.AttachmentFinder;
import io.fabricbeans.model.FabricEvent;
import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.FabricSource;
import io.fabricbeans.model.NoticeFeed;
import io.fabricbeans.model.NoticeSource;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.RoutingTables;
import io.fabricbeans.model.Technology;
import io.fabricbeans.model.Topology;
import io.fabricbeans.monitor.live.EventLog;
import io.fabricbeans.outputs.nagios.CheckRunner;
import io.fabricbeans.runtime.CoalescingTask;
import io.fabricbeans.runtime.SteadyClock;
import io.fabricbeans.state.MemoryStore;
import io.fabricbeans.state.StateStore;
import io.fabricbeans.state.history.HistoryFile;
import io.fabricbeans.state.history.HistorySettings;
import java.lang.reflect.Field;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.MBeanServerFactory;
import javax.management.ObjectName;
import javax.management.RuntimeMBeanException;

/**
 * The monitor and its MBeans on a simulated fabric, under a clock that stands still. Nothing
 * happens unless the test sweeps, ticks or raises a trap.
 *
 * <p>A daemon looks at the checks in a thread of its own after each change. That thread would race
 * with the test's clock, so it is stopped, and the test's thread {@linkplain #catchUp catches up}.
 */
public final class Watch implements AutoCloseable {
  public static final String FABRIC = "fabric0";

  /** Four spines and three leaves, with hosts 1-4, 5-8 and 9-12. We are host 1. */
  public static final FatTree TREE = FatTree.of(4, 3, 4);

  public final Simulator sim;
  public final ScriptedTraps subscription = new ScriptedTraps(NoticeSource.Reach.FORWARDED);
  public final ScriptedTraps log = new ScriptedTraps(NoticeSource.Reach.ALL);
  public final MBeanServer server = MBeanServerFactory.newMBeanServer();
  private final AtomicBoolean unjudged = new AtomicBoolean();
  private StateStore store = new MemoryStore();
  private volatile Instant now = Instant.parse("2030-06-01T12:00:00Z");
  private volatile Duration wallClockSet = Duration.ZERO;
  private SteadyClock clock;
  private volatile Error nextPollThrows;
  private volatile Runnable beforeWrite = () -> {};
  private MonitorSettings settings = MonitorSettings.DEFAULTS;
  private InfinibandSettings access = InfinibandSettings.DEFAULT;
  private List<NoticeFeed> feeds = List.of();
  private FabricListener listener = new FabricListener() {};
  private boolean realTraps;
  private volatile boolean givesTables;
  private boolean judgesByItself = true;
  private Path historyPath;
  private HistorySettings historySettings;
  private HistoryFile history = HistoryFile.OFF;
  private Fabrics fabrics;
  private Publisher publisher;

  public Watch() {
    this(TREE.topology());
  }

  public Watch(Topology topology) {
    this(new Simulator(topology));
  }

  public Watch(Simulator sim) {
    this.sim = sim;
  }

  public Watch withSettings(
      Path nameMap, Integer autoReset, Thresholds thresholds, DisablePolicy policy) {
    return withSettings(
        settings
            .withNodeNameMap(nameMap)
            .withAutoResetPercent(autoReset)
            .withThresholds(thresholds)
            .withDisablePolicy(policy));
  }

  public Watch withSettings(MonitorSettings other) {
    settings = other;
    return this;
  }

  public Watch withSettings(InfinibandSettings other) {
    access = other;
    return this;
  }

  public Watch withHistory(Path file, HistorySettings kept) {
    historyPath = file;
    historySettings = kept;
    return this;
  }

  /** The caller closes it. */
  public Watch withStore(StateStore other) {
    store = other;
    return this;
  }

  public Watch withLog() {
    feeds = List.of(log);
    return this;
  }

  public Watch withListener(FabricListener other) {
    listener = other;
    return this;
  }

  /** Subscribes to the simulator's own traps. */
  public Watch withRealTraps() {
    realTraps = true;
    return this;
  }

  /** The checks are looked at only after the test's sweeps and polls, and by {@link #judge}. */
  public Watch withoutOwnJudging() {
    judgesByItself = false;
    return this;
  }

  /** Lets ticks drive the paced pass over the tables. Else only {@link #readRoutes} reads them. */
  public Watch withRoutesPasses() {
    givesTables = true;
    return this;
  }

  /** Reads forwarding and P_Key tables, and then looks at the checks. No time passes. */
  public RoutingTables readRoutes() {
    givesTables = true;
    RoutingTables tables = fabric().tables().readNow(Duration.ZERO);
    judge();
    return tables;
  }

  private void stopJudging() {
    try {
      Field judging = Fabrics.class.getDeclaredField("judging");
      judging.setAccessible(true);
      ((CoalescingTask) judging.get(fabrics)).close();
    } catch (ReflectiveOperationException | InterruptedException e) {
      throw new AssertionError(e);
    }
    fabrics.addListener(
        new FabricListener() {
          @Override
          public void published(FabricMonitor fabric) {
            unjudged.set(true);
          }
        });
  }

  /** Looks at the checks, if anything has changed since the last look. */
  private void catchUp() {
    if (judgesByItself && unjudged.get()) {
      judge();
    }
  }

  /** Looks at the checks, and raises their events. */
  public void judge() {
    unjudged.set(false);
    fabrics.all().forEach(FabricMonitor::watchChecks);
  }

  /** Starts the monitor, or starts it again on what it stored, and waits for its first attempt. */
  public Watch start() {
    clock = new SteadyClock(() -> now.plus(wallClockSet), () -> now.toEpochMilli() * 1_000_000);
    InfinibandFinder finder = new InfinibandFinder(sim, access, clock);
    // A fabric that was found during the first tick would get that tick too, and start work.
    CompletableFuture<Void> ticked = new CompletableFuture<>();
    AttachmentFinder scripted =
        () -> {
          ticked.join();
          AttachmentFinder.Scan scan = finder.scan();
          return new AttachmentFinder.Scan(
              scan.ports(),
              scan.usable().stream().<Attachment>map(Scripted::new).toList(),
              scan.problems());
        };
    if (historyPath != null) {
      history = new HistoryFile(historyPath, historySettings, clock);
    }
    try {
      fabrics = new Fabrics(settings, List.of(scripted), store, feeds, history, clock);
    } catch (FormatException e) {
      throw new IllegalStateException(e);
    }
    stopJudging();
    publisher = new Publisher(server, fabrics, "test");
    fabrics.addListener(listener);
    fabrics.tick();
    ticked.complete(null);
    until(() -> !fabrics.starting());
    fabrics.all().forEach(FabricMonitor::awaitFirstAttempt);
    catchUp();
    return this;
  }

  @Override
  public void close() {
    if (fabrics != null) {
      catchUp();
      publisher.close();
      fabrics.close();
      history.close();
      unjudged.set(false);
    }
  }

  public Fabrics fabrics() {
    return fabrics;
  }

  public FabricMonitor fabric() {
    return fabrics.named(FABRIC).orElseThrow();
  }

  public Instant now() {
    return now;
  }

  /** Moves the clock on, and starts no work. */
  public void pass(Duration time) {
    catchUp();
    now = now.plus(time);
  }

  /** Sets the wall clock forwards or back. No time passes. */
  public void setWallClock(Duration by) {
    catchUp();
    wallClockSet = wallClockSet.plus(by);
  }

  /** Makes the source's next poll end in this error. */
  public void failNextPoll(Error error) {
    nextPollThrows = error;
  }

  /** Runs this just before the source resets a counter or switches a port. */
  public void beforeEachWrite(Runnable action) {
    beforeWrite = action;
  }

  public void sweep() {
    pass(Duration.ofSeconds(1));
    fabric().sweep();
    judge();
  }

  /** A discovery or a poll that may fail, and then a look at the checks. No time passes. */
  public void trySweep(boolean discovery) {
    try {
      if (discovery) {
        fabric().sweep();
      } else {
        fabric().poll();
      }
    } catch (IllegalStateException failed) {
      // It shows in the checks.
    }
    judge();
  }

  public void pollAfter(Duration time) {
    pass(time);
    fabric().poll();
    judge();
  }

  public void poll() {
    pollAfter(Duration.ofSeconds(30));
  }

  /** Takes a cable down and up again, with a sweep that sees each. */
  public void bounce(PortId port) {
    sim.port(port).unlink();
    sweep();
    sim.port(port).relink();
    sweep();
  }

  public CheckRunner.Answer check(String name, String options) {
    catchUp();
    return publisher.checks().run(name, options);
  }

  public Status status(String check) {
    return check(check, "").verdict().status();
  }

  /** The findings without their times. */
  public List<String> findings(String check) {
    return check(check, "").verdict().groups().stream()
        .map(each -> each.status() + " " + each.text())
        .toList();
  }

  /** When the one finding of a check began. */
  public Instant since(String check) {
    return fabric().verdicts().of(FabricCheck.named(check).orElseThrow()).groups().stream()
        .reduce(
            (one, other) -> {
              throw new AssertionError("more than one finding: " + findings(check));
            })
        .orElseThrow()
        .since();
  }

  public List<String> events(String typePrefix) {
    catchUp();
    return fabric().events().recent(EventLog.KEPT).stream()
        .filter(event -> event.type().startsWith("fabricbeans." + typePrefix))
        .map(FabricEvent::message)
        .toList();
  }

  public Object read(ObjectName name, String attribute) {
    try {
      return server.getAttribute(name, attribute);
    } catch (JMException e) {
      throw new AssertionError(e);
    }
  }

  public Object read(PortId port, String attribute) {
    return read(BeanNames.port(FABRIC, port), attribute);
  }

  public Object read(String fabricAttribute) {
    return read(BeanNames.fabric(FABRIC), fabricAttribute);
  }

  /** Invokes an operation, and throws what it throws. */
  public Object call(ObjectName name, String operation, Object... arguments) {
    String[] signature =
        Arrays.stream(arguments)
            .map(
                each ->
                    each instanceof Long
                        ? "long"
                        : each instanceof Integer
                            ? "int"
                            : each instanceof Boolean ? "boolean" : String.class.getName())
            .toArray(String[]::new);
    catchUp();
    try {
      Object answer = server.invoke(name, operation, arguments, signature);
      catchUp();
      return answer;
    } catch (RuntimeMBeanException e) {
      throw e.getTargetException();
    } catch (JMException e) {
      throw new AssertionError(e);
    }
  }

  public Object call(PortId port, String operation) {
    return call(BeanNames.port(FABRIC, port), operation);
  }

  public Object call(String fabricOperation, Object... arguments) {
    return call(BeanNames.fabric(FABRIC), fabricOperation, arguments);
  }

  public static void until(Callable<Boolean> condition) {
    await()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(2))
        .atMost(Duration.ofSeconds(30))
        .until(condition);
  }

  /** Lets seconds pass, tick by tick, until the condition holds. */
  public void tickUntil(Callable<Boolean> condition) {
    until(
        () -> {
          pass(Duration.ofMillis(250));
          fabrics.tick();
          unjudged.set(true);
          return condition.call();
        });
  }

  private final class Scripted implements Attachment {
    private final Attachment attachment;

    Scripted(Attachment attachment) {
      this.attachment = attachment;
    }

    @Override
    public String key() {
      return attachment.key();
    }

    @Override
    public String label() {
      return attachment.label();
    }

    @Override
    public Technology technology() {
      return attachment.technology();
    }

    @Override
    public boolean simulated() {
      return attachment.simulated();
    }

    @Override
    public long keyChanges() {
      return attachment.keyChanges();
    }

    @Override
    public FabricSource open() throws FabricException {
      FabricSource source = attachment.open();
      return new ScriptedSource(
          source,
          realTraps ? source::subscribe : sink -> subscription.attach(null, sink),
          () -> {
            Error error = nextPollThrows;
            nextPollThrows = null;
            if (error != null) {
              throw error;
            }
          },
          () -> beforeWrite.run(),
          () -> givesTables);
    }
  }
}
