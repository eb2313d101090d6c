package io.fabricbeans.sources.omnipath.fe;

import io.fabricbeans.model.ComponentHealth;
import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.Notice;
import io.fabricbeans.model.NoticeSource;
import io.fabricbeans.model.TrapKind;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/**
 * A front end's notices. It relays only traps 64, 65 and 128, blanks the last, drops all but the
 * first of a batch and makes some up, so they say no more than that the fabric is worth rereading.
 */
final class Hints implements NoticeSource {
  /** The manager passes a trap on at once, but its tables change only when its sweep has ended. */
  private static final Executor AFTER_ITS_SWEEP =
      CompletableFuture.delayedExecutor(3, TimeUnit.SECONDS, Runnable::run);

  private static final Notice HINT = new Notice(TrapKind.LINK_STATE_CHANGE, 128, null, null, null);

  private final FrontEndConnection channel;
  private final Consumer<Notice> sink;
  private final AtomicLong heard = new AtomicLong();

  private Hints(FrontEndConnection channel, Consumer<Notice> sink) {
    this.channel = channel;
    this.sink = sink;
  }

  static Hints from(FrontEndConnection channel, Consumer<Notice> sink) {
    Hints hints = new Hints(channel, sink);
    channel.onNews(hints::hear);
    return hints;
  }

  @Override
  public Reach reach() {
    return Reach.HINTS;
  }

  @Override
  public ComponentHealth health() {
    FabricException failure = channel.failure();
    return new ComponentHealth(
        "front end notices",
        failure == null,
        failure == null
            ? "hints to reread the fabric; traps cannot be counted out-of-band"
            : String.valueOf(failure.getMessage()));
  }

  /** Of a burst, the first is passed on at once, and the rest together with its repeat. */
  private void hear() {
    if (heard.getAndIncrement() == 0) {
      sink.accept(HINT);
      repeatLater(1);
    } else if (channel.failure() != null) {
      sink.accept(HINT);
    }
  }

  private void repeatLater(long covered) {
    AFTER_ITS_SWEEP.execute(
        () -> {
          if (channel.failure() == null) {
            sink.accept(HINT);
            long since = heard.addAndGet(-covered);
            if (since > 0) {
              repeatLater(since);
            }
          }
        });
  }
}
