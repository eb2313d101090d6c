package io.fabricbeans.queries.gauges;

import io.fabricbeans.model.LinkStatus;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What is known of any port at one moment, whether its fabric or this host tells of it. */
public interface LinkReading {
  Optional<LinkStatus> link();

  /** Null unless the counters are current: an old rate would pass for today's. */
  @Nullable Double xmitBytesPerSecond();

  /** As {@link #xmitBytesPerSecond}. */
  @Nullable Double rcvBytesPerSecond();
}
