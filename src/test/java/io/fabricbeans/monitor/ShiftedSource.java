package io.fabricbeans.monitor;

import io.fabricbeans.model.Counter;
import io.fabricbeans.model.CounterSample;
import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.FabricSource;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.MadStatistics;
import io.fabricbeans.model.Notice;
import io.fabricbeans.model.NoticeSource;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.RefusedException;
import io.fabricbeans.model.ResetOutcome;
import io.fabricbeans.model.Survey;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntConsumer;

/** A source whose samples carry the time of a clock that a test can move on. */
record ShiftedSource(
    FabricSource source,
    InstantSource clock,
    Function<Consumer<Notice>, NoticeSource> traps,
    Runnable beforePoll)
    implements FabricSource {
  @Override
  public Survey discover(IntConsumer progress) throws FabricException {
    return shifted(source.discover(progress));
  }

  @Override
  public Survey poll(Set<Guid> watched) throws FabricException {
    return shifted(source.poll(watched));
  }

  @Override
  public Survey poll(Set<Guid> watched, Set<PortId> vacant) throws FabricException {
    beforePoll.run();
    return shifted(source.poll(watched, vacant));
  }

  @Override
  public Survey refresh(Set<Guid> nodes) throws FabricException {
    return shifted(source.refresh(nodes));
  }

  @Override
  public Map<PortId, ResetOutcome> reset(Map<PortId, Set<Counter>> counters)
      throws FabricException {
    Map<PortId, ResetOutcome> outcomes = new HashMap<>(source.reset(counters));
    outcomes.replaceAll(
        (port, outcome) ->
            outcome instanceof ResetOutcome.Cleared cleared
                ? new ResetOutcome.Cleared(shifted(cleared.before()), shifted(cleared.after()))
                : outcome);
    return outcomes;
  }

  @Override
  public void setEnabled(PortId switchPort, boolean enabled)
      throws RefusedException, FabricException {
    source.setEnabled(switchPort, enabled);
  }

  @Override
  public NoticeSource subscribe(Consumer<Notice> sink) {
    return traps.apply(sink);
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

  private Survey shifted(Survey survey) {
    Map<PortId, CounterSample> samples = new HashMap<>(survey.samples());
    samples.replaceAll((port, sample) -> shifted(sample));
    return new Survey(
        survey.topology(), samples, survey.management(), survey.mads(), null, survey.lossy());
  }

  private CounterSample shifted(CounterSample sample) {
    return new CounterSample(
        sample.layout(),
        sample.layout().counters().stream().mapToLong(sample::value).toArray(),
        clock.millis());
  }
}
