package io.fabricbeans.state;

import io.fabricbeans.model.ComponentHealth;
import io.fabricbeans.model.FabricEvent;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Keeps fabrics over restarts. Any thread may call. No method throws when storage fails: monitoring
 * goes on from memory, and {@link #health} tells.
 */
public interface StateStore extends AutoCloseable {
  /** The name of the fabric behind each {@linkplain Attachment#key() attachment} ever used. */
  Map<String, String> bindings();

  void bind(String attachmentKey, String fabric);

  Optional<StoredFabric> load(String fabric);

  /** Drops a fabric's bindings and state. Its events and audit records stay. */
  void forget(String fabric);

  /** Returns at once. The state is written soon, unless a later one overtakes it. */
  void save(String fabric, StoredFabric state);

  /** The latest events, oldest first: as many as {@link KeptEvents} keeps. */
  List<FabricEvent> events(String fabric);

  /**
   * The first audit records that follow a sequence number and are of the second of {@code from} or
   * later.
   */
  List<FabricEvent> audited(String fabric, long after, Instant from, int most);

  /** Returns at once. */
  void append(String fabric, FabricEvent event);

  /** That of the receiver of messages with this name, which is empty for a new one. */
  MessageOutbox outbox(String receiver);

  /** Returns at once. It is written without delay, unless a later one overtakes it. */
  void saveOutbox(String receiver, MessageOutbox outbox);

  /**
   * Waits until what was handed over is on disk, and tells whether it got there. It need not wait
   * for the traffic and waits of a large fabric, which the hardware still knows after a crash.
   */
  boolean commit();

  /** Whether another daemon has taken the state over, so that this one must say and do no more. */
  default boolean takenOver() {
    return false;
  }

  ComponentHealth health();

  /** Writes everything first. */
  @Override
  void close();
}
