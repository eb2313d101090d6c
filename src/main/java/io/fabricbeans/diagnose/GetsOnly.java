package io.fabricbeans.diagnose;

import io.fabricbeans.model.Attachment;
import io.fabricbeans.model.AttachmentFinder;
import io.fabricbeans.model.ComponentHealth;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.FabricSource;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.MadStatistics;
import io.fabricbeans.model.ModelAndFirmware;
import io.fabricbeans.model.Notice;
import io.fabricbeans.model.NoticeSource;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Readings;
import io.fabricbeans.model.RefusedException;
import io.fabricbeans.model.RequestRecord;
import io.fabricbeans.model.ResetOutcome;
import io.fabricbeans.model.SourceTraits;
import io.fabricbeans.model.Survey;
import io.fabricbeans.model.SwitchTables;
import io.fabricbeans.model.TableQuery;
import io.fabricbeans.model.TableReadings;
import io.fabricbeans.model.Technology;
import io.fabricbeans.model.Text;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.Predicate;

/** A finder whose sources cannot write: they reset nothing, and do not even subscribe to traps. */
record GetsOnly(AttachmentFinder finder, Consumer<String> progress) implements AttachmentFinder {
  private static final String REFUSAL = "diagnose only reads";

  @Override
  public Scan scan() {
    Scan scan = finder.scan();
    return new Scan(
        scan.ports(),
        scan.usable().stream().<Attachment>map(way -> new Way(way, progress)).toList(),
        scan.problems());
  }

  private record Way(Attachment real, Consumer<String> progress) implements Attachment {
    @Override
    public String key() {
      return real.key();
    }

    @Override
    public String label() {
      return real.label();
    }

    @Override
    public Technology technology() {
      return real.technology();
    }

    @Override
    public boolean simulated() {
      return real.simulated();
    }

    @Override
    public long keyChanges() {
      return real.keyChanges();
    }

    @Override
    public boolean sole() {
      return real.sole();
    }

    @Override
    public SourceTraits traits() {
      return real.traits().withUndatedCounts();
    }

    @Override
    public FabricSource open() throws FabricException {
      FabricSource source = real.open();
      source.inspectInHaste();
      return new Source(this, source);
    }
  }

  private static final class Source implements FabricSource {
    private final Way way;
    private final FabricSource real;

    /** A node of each board and firmware. Polls reread these, for their {@link #requests}. */
    private final Map<String, Guid> examples = new ConcurrentHashMap<>();

    Source(Way way, FabricSource real) {
      this.way = way;
      this.real = real;
    }

    @Override
    public Survey discover(IntConsumer met) throws FabricException {
      return real.discover(
          nodes ->
              way.progress.accept(
                  "Discovering through " + way.label() + ": " + Text.count(nodes, "node")));
    }

    @Override
    public Survey poll(Set<Guid> watched, Set<PortId> vacant) throws FabricException {
      Set<Guid> reread = new HashSet<>(watched);
      reread.addAll(examples.values());
      return real.poll(reread, vacant);
    }

    @Override
    public Survey refresh(Set<Guid> nodes) throws FabricException {
      return real.refresh(nodes);
    }

    @Override
    public Readings inspect(
        Set<PortId> targets, boolean insist, Predicate<ModelAndFirmware> allowed)
        throws FabricException {
      Readings readings = real.inspect(targets, insist, allowed);
      readings
          .nodes()
          .forEach(
              (guid, node) -> examples.putIfAbsent(node.psid() + node.firmwareVersion(), guid));
      return readings;
    }

    @Override
    public TableReadings tables(TableQuery query, Map<Guid, SwitchTables> known, boolean inHaste)
        throws RefusedException, FabricException {
      return real.tables(query, known, inHaste);
    }

    @Override
    public Map<PortId, ResetOutcome> reset(Map<PortId, Set<Counter>> counters)
        throws FabricException {
      throw new FabricException(REFUSAL);
    }

    @Override
    public void setEnabled(PortId switchPort, boolean enabled) throws RefusedException {
      throw new RefusedException(REFUSAL);
    }

    @Override
    public NoticeSource subscribe(Consumer<Notice> sink) {
      return new NoSubscription();
    }

    @Override
    public boolean asksTheNodes() {
      return real.asksTheNodes();
    }

    @Override
    public List<String> limits() {
      return real.limits();
    }

    @Override
    public List<RequestRecord> requests() {
      return real.requests();
    }

    @Override
    public MadStatistics statistics() {
      return real.statistics();
    }

    @Override
    public void close() {
      real.close();
    }
  }

  private static final class NoSubscription implements NoticeSource {
    @Override
    public Reach reach() {
      return Reach.HINTS;
    }

    @Override
    public boolean concernsThisFabric() {
      return false;
    }

    @Override
    public ComponentHealth health() {
      return new ComponentHealth("subscription", false, REFUSAL);
    }
  }
}
