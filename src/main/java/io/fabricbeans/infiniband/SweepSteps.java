package io.fabricbeans.infiniband;

import io.fabricbeans.model.Counter;
import io.fabricbeans.model.CounterSample;
import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.RefusedException;
import io.fabricbeans.model.ResetOutcome;
import java.util.Map;
import java.util.Set;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** One piece of work on a subnet, by SMPs or by asking its administrator. It is used once. */
interface SweepSteps {
  Map<PortId, CounterSample> discover(IntConsumer progress, Sweep.Pauses pauses)
      throws FabricException;

  /** Null if LIDs have moved, and only a discovery can say whose the samples are. */
  @Nullable Map<PortId, CounterSample> poll(
      Set<Guid> watched, Set<PortId> vacant, Sweep.Pauses pauses) throws FabricException;

  void refresh(Set<Guid> nodes, Sweep.Pauses pauses) throws FabricException;

  Map<PortId, ResetOutcome> reset(Map<PortId, Set<Counter>> wanted) throws FabricException;

  /** Switches a port off or on. Returns why that was not done, or null if it was. */
  @Nullable RefusedException setEnabled(PortId id, boolean enabled) throws FabricException;
}
