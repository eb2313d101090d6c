package io.fabricbeans.outputs.messages;

import io.fabricbeans.health.Status;
import io.fabricbeans.health.findings.Kind;
import io.fabricbeans.health.findings.Verdict;
import io.fabricbeans.state.MessageOutbox;

/** A service that expects a request each minute, and raises its own alert when they stop. */
public final class HeartbeatReceiver extends MessageReceiver {
  private final HttpEndpoint endpoint;

  /** The beats stop while {@code monitor} is at {@code lowest} or worse. */
  public HeartbeatReceiver(HttpEndpoint endpoint, Status lowest) {
    super("heartbeat", lowest);
    this.endpoint = endpoint;
  }

  @Override
  MessageOutbox next(AlertNews news) {
    return MessageOutbox.EMPTY;
  }

  /** Not before the first discovery, or a daemon that dies in each would pass for well. */
  @Override
  boolean repeats(Verdict monitor) {
    return monitor.status().compareTo(lowest()) < 0
        && monitor.findings().noneMatch(each -> each.kind() == Kind.STARTING);
  }

  @Override
  void send(Message message) throws DeliveryException {
    endpoint.get();
  }
}
