package io.fabricbeans.outputs.messages;

import io.fabricbeans.monitor.MonitorSettings;
import io.fabricbeans.monitor.Watch;
import java.time.Duration;
import java.util.List;

/** A monitor on the simulator that tells receivers, but only when the test lets it. */
final class MessagingWatch implements AutoCloseable {
  static final String PAGE = "http://fabric.example:8778";

  final Watch watch;
  Messages messages;

  MessagingWatch(Watch watch) {
    // No tick reads this host's ports, so their readings must not grow stale.
    this.watch =
        watch
            .withoutOwnJudging()
            .withSettings(
                MonitorSettings.DEFAULTS.withIntervals(Duration.ofHours(2), Duration.ofHours(2)));
  }

  void start(MessageReceiver... receivers) {
    watch.start().judge();
    messages = new Messages(watch.fabrics(), PAGE);
    use(receivers);
  }

  void use(MessageReceiver... receivers) {
    messages.use(new MessagePlan(List.of(receivers), null));
  }

  /** Returns once all that is due has been tried. */
  void tell() {
    watch.judge();
    messages.look();
    messages.sendWhatIsDue();
  }

  void sweep() {
    watch.sweep();
    tell();
  }

  void minutes(int count) {
    for (int i = 0; i < count; i++) {
      watch.pass(Duration.ofMinutes(1));
      watch.trySweep(true);
      tell();
    }
  }

  @Override
  public void close() {
    if (messages != null) {
      messages.close();
    }
    watch.close();
  }
}
