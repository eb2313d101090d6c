package io.fabricbeans.monitor.diagnostics;

import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.FabricSource;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Readings;
import io.fabricbeans.model.RefusedException;
import io.fabricbeans.model.Topology;
import io.fabricbeans.monitor.diagnostics.DeviceTrials.Occasion;
import io.fabricbeans.monitor.live.SnapshotHolder;
import io.fabricbeans.monitor.sweeps.Connection;
import io.fabricbeans.monitor.sweeps.Pacer;
import io.fabricbeans.monitor.sweeps.RecordedSweep;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.snapshot.baseline.Selection;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Reads the physical layer, slowly and on a thread of its own, so that no sweep waits for it. An
 * operator's reading runs on the caller's thread.
 */
public final class DiagnosticsPass implements Runnable {
  private static final Logger LOG = System.getLogger(DiagnosticsPass.class.getName());

  /** So many ports take about a minute. */
  private static final int MOST_INSPECTED = 10_000;

  private final boolean enabled;
  private final SnapshotHolder holder;
  private final Connection connection;
  private final DiagnosticsRecorder recorder;
  private final DiagnosticsSchedule schedule;
  private final Pacer pacer = new Pacer();
  private final Lock trying = new ReentrantLock(true);

  public DiagnosticsPass(
      DiagnosticsSettings settings, SnapshotHolder holder, Connection connection) {

    this.enabled = settings.enabled();
    this.holder = holder;
    this.connection = connection;
    this.recorder = new DiagnosticsRecorder(holder);
    this.schedule = new DiagnosticsSchedule(settings.interval());
    holder.expectDiagnostics(enabled ? settings.interval() : null);
  }

  public void swept(RecordedSweep sweep, boolean polled) {
    if (enabled) {
      schedule.swept(sweep, polled);
    }
  }

  /** Lets the thread read what has fallen due. */
  public void tick() {
    pacer.tick();
  }

  /** A reading under way ends when its source is closed. */
  public void close() {
    pacer.close();
  }

  @Override
  public void run() {
    pacer.serve(holder.fabric() + ": reading the physical layer", this::readWhatIsDue);
  }

  private void readWhatIsDue() throws FabricException {
    while (enabled && !pacer.closed()) {
      FabricSource source = connection.source();
      Topology topology = holder.snapshot().topology();
      if (source == null || topology.nodes().isEmpty()) {
        return;
      }
      schedule.judged(holder.findings(), topology);
      DiagnosticsSchedule.Batch batch = schedule.next(topology, holder.now());
      if (batch == null) {
        return;
      }
      Readings readings = trials(source, Occasion.PASS).read(batch.targets());
      schedule.read(batch, readings);
      recorder.record(readings);
      if (batch.endsPass()) {
        recorder.passEnded();
      }
      if (batch.targets().size() < DiagnosticsSchedule.BATCH) {
        return;
      }
    }
  }

  /**
   * Makes one whole pass at full speed on the caller's thread, if passes are enabled.
   *
   * @param nodesRead is told how many more nodes have had their turn
   */
  public void readAll(IntConsumer nodesRead) {
    FabricSource source = connection.source();
    if (!enabled || source == null) {
      return;
    }
    try {
      Set<PortId> batch = new HashSet<>();
      for (Iterator<Node> nodes = holder.snapshot().topology().nodes().values().iterator();
          nodes.hasNext(); ) {
        batch.addAll(DiagnosticsSchedule.whole(nodes.next()));
        if (batch.size() >= MOST_INSPECTED || !nodes.hasNext()) {
          recorder.record(trials(source, Occasion.PASS).read(batch));
          nodesRead.accept((int) batch.stream().filter(PortId::isNode).count());
          batch.clear();
        }
      }
      recorder.passEnded();
    } catch (FabricException lost) {
      LOG.log(Level.DEBUG, holder.fabric() + ": the physical layer was not read", lost);
    }
  }

  private DeviceTrials trials(FabricSource source, Occasion occasion) {
    return new DeviceTrials(holder, source, trying, pacer::awaitTick, occasion);
  }

  /** Reads a node with its ports, or a port with the other end of its cable and their nodes. */
  public Readings inspect(String target) {
    return read(source(), resolve(target), Occasion.INSPECTION);
  }

  /** The same, with a new trial for each model and firmware of the target that has failed one. */
  public Readings retry(String target, String who) {
    FabricSource source = source();
    Set<PortId> targets = resolve(target);
    // Else the pass might be first, and try another device than the target.
    trying.lock();
    try {
      recorder.forgetFailures(targets.stream().map(PortId::node).collect(Collectors.toSet()), who);
      return read(source, targets, Occasion.RETRY);
    } finally {
      trying.unlock();
    }
  }

  private FabricSource source() {
    try {
      return connection.requireSource(holder.snapshot());
    } catch (RefusedException none) {
      throw new IllegalStateException(none.getMessage());
    }
  }

  private Set<PortId> resolve(String target) {
    Snapshot snapshot = holder.snapshot();
    Set<PortId> targets = targets(snapshot.targets().resolve(target), snapshot);
    long ports = targets.stream().filter(id -> !id.isNode()).count();
    if (ports > MOST_INSPECTED) {
      throw new IllegalArgumentException(
          "the target has "
              + ports
              + " ports, and at most "
              + MOST_INSPECTED
              + " can be inspected at once");
    }
    return targets;
  }

  private Readings read(FabricSource source, Set<PortId> targets, Occasion occasion) {
    try {
      Readings readings = trials(source, occasion).read(targets);
      recorder.record(readings);
      return readings;
    } catch (FabricException lost) {
      // No JMX client could load the cause.
      throw new IllegalStateException(lost.getMessage());
    }
  }

  private static Set<PortId> targets(Selection selection, Snapshot snapshot) {
    Topology topology = snapshot.topology();
    Set<PortId> targets = new HashSet<>();
    for (Guid guid : selection.all() ? topology.nodes().keySet() : selection.nodes()) {
      Node node = topology.node(guid);
      if (node != null) {
        targets.addAll(DiagnosticsSchedule.whole(node));
      }
    }
    for (PortId id : selection.ports()) {
      // The baseline knows the other end of a cable that is down.
      Stream.concat(Stream.of(id), Stream.ofNullable(snapshot.inventory().farEnd(id)))
          .forEach(end -> targets.addAll(List.of(end, PortId.ofNode(end.node()))));
    }
    return targets;
  }
}
