package io.fabricbeans.snapshot.routing;

import io.fabricbeans.model.PortId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Ports of which each waits for the buffers behind the next. It stands for all cycles that share
 * switches with it.
 *
 * @param lane the virtual lane at the first port. Null if it is only a suspicion: the service
 *     levels and lanes that might break the cycle are not known.
 */
public record CreditLoop(List<PortId> ports, @Nullable Integer lane) {}
