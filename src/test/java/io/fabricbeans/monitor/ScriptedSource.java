package io.fabricbeans.monitor;

import io.fabricbeans.model.Counter;
import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.FabricSource;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Lid;
import io.fabricbeans.model.MadStatistics;
import io.fabricbeans.model.ModelAndFirmware;
import io.fabricbeans.model.Notice;
import io.fabricbeans.model.NoticeSource;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Readings;
import io.fabricbeans.model.RefusedException;
import io.fabricbeans.model.ResetOutcome;
import io.fabricbeans.model.Survey;
import io.fabricbeans.model.SwitchTables;
import io.fabricbeans.model.TableQuery;
import io.fabricbeans.model.TableReadings;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.Predicate;

/** A source whose traps a test supplies, and whose polls it can make fail. */
record ScriptedSource(
    FabricSource source,
    Function<Consumer<Notice>, NoticeSource> traps,
    Runnable beforePoll,
    Runnable beforeWrite,
    BooleanSupplier givesTables)
    implements FabricSource {
  @Override
  public Survey discover(IntConsumer progress) throws FabricException {
    return source.discover(progress);
  }

  @Override
  public Survey poll(Set<Guid> watched, Set<PortId> vacant) throws FabricException {
    beforePoll.run();
    return source.poll(watched, vacant);
  }

  @Override
  public Survey refresh(Set<Guid> nodes) throws FabricException {
    return source.refresh(nodes);
  }

  @Override
  public Map<PortId, ResetOutcome> reset(Map<PortId, Set<Counter>> counters)
      throws FabricException {
    beforeWrite.run();
    return source.reset(counters);
  }

  @Override
  public void setEnabled(PortId switchPort, boolean enabled)
      throws RefusedException, FabricException {
    beforeWrite.run();
    source.setEnabled(switchPort, enabled);
  }

  @Override
  public NoticeSource subscribe(Consumer<Notice> sink) {
    return traps.apply(sink);
  }

  /** Only when the test inspects, so that no finding's words depend on how far a pass has got. */
  @Override
  public Readings inspect(Set<PortId> targets, boolean insist, Predicate<ModelAndFirmware> allowed)
      throws FabricException {
    return insist ? source.inspect(targets, true, any -> true) : Readings.NONE;
  }

  @Override
  public List<String> limits() {
    return source.limits();
  }

  @Override
  public MadStatistics statistics() {
    return source.statistics();
  }

  @Override
  public void close() {
    source.close();
  }

  @Override
  public Integer forwarding(Guid switchGuid, Lid destination)
      throws RefusedException, FabricException {
    return source.forwarding(switchGuid, destination);
  }

  @Override
  public boolean asksTheNodes() {
    return source.asksTheNodes();
  }

  @Override
  public TableReadings tables(TableQuery query, Map<Guid, SwitchTables> known, boolean inHaste)
      throws RefusedException, FabricException {
    if (!givesTables.getAsBoolean()) {
      throw new RefusedException("the test has not asked for tables");
    }
    return source.tables(query, known, inHaste);
  }
}
