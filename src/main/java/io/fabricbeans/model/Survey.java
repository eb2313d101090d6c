package io.fabricbeans.model;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What one sweep found.
 *
 * @param topology the whole fabric as now known. A node that did not change is the same object as
 *     in the survey before, and a topology that did not change is the same object too.
 * @param samples the counters read in this sweep, each known to come from the port that it is filed
 *     under. A port that was not read, or only in part, is absent.
 * @param mads how many requests the sweep sent, retries included
 * @param image what the samples were copied from, if not from the ports themselves
 * @param lossy nodes that answer, but have lately lost many of the requests that reached them. One
 *     that only lies behind such a node is not among them.
 * @param ticks of the models whose tick of {@code PortXmitWait} is known
 */
public record Survey(
    Topology topology,
    Map<PortId, CounterSample> samples,
    Management management,
    long mads,
    @Nullable CounterImage image,
    Set<Guid> lossy,
    List<WaitTick.OfModel> ticks) {}
