package io.fabricbeans.monitor.sweeps;

import io.fabricbeans.model.Attachment;
import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.FabricException.Ignored;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Opens attachments. One that seems to need a key which we lack is tried ever more rarely, since
 * each wrong key raises a security trap and keeps the key's lease timer running.
 */
public final class KeyBackOff {
  private static final Duration FIRST = Duration.ofSeconds(30);
  private static final Duration LONGEST = Duration.ofMinutes(15);

  private record Refusal(FabricException failure, Instant at, Duration pause, long keyChanges) {}

  private final InstantSource clock;
  private final Map<String, Refusal> refusals = new ConcurrentHashMap<>();
  private final Set<String> everOpened = ConcurrentHashMap.newKeySet();

  public KeyBackOff(InstantSource clock) {
    this.clock = clock;
  }

  /** During a pause it sends nothing, and fails as the last attempt did. New keys end the pause. */
  public Connection.Opened open(Attachment attachment) throws FabricException {
    Refusal last = refusals.get(attachment.key());
    long keyChanges = attachment.keyChanges();
    if (last != null
        && last.keyChanges() == keyChanges
        && !SweepSchedule.passed(last.at(), last.pause(), clock.instant())) {
      throw last.failure();
    }
    refusals.remove(attachment.key());
    try {
      Connection.Opened opened = Connection.Opened.through(attachment);
      everOpened.add(attachment.key());
      return opened;
    } catch (FabricException e) {
      // A switch that has answered before has more likely hung, and is wanted back at once.
      if (e.ignored() == Ignored.NOWHERE
          || (e.ignored() == Ignored.BY_ITS_PEER && everOpened.contains(attachment.key()))) {
        throw e;
      }
      Duration pause = last == null ? FIRST : last.pause().multipliedBy(2);
      FabricException failure =
          new FabricException(
              "%s. A wrong key raises a trap, so the pauses between attempts grow to %d min"
                  .formatted(e.getMessage(), LONGEST.toMinutes()),
              e);
      refusals.put(
          attachment.key(),
          new Refusal(
              failure,
              clock.instant(),
              pause.compareTo(LONGEST) < 0 ? pause : LONGEST,
              keyChanges));
      throw failure;
    }
  }

  /** A port that has been down may come up on another subnet, and is then tried at once. */
  public void retain(List<Attachment> usable) {
    refusals.keySet().retainAll(usable.stream().map(Attachment::key).toList());
  }
}
