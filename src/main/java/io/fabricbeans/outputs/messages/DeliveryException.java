package io.fabricbeans.outputs.messages;

import io.fabricbeans.model.Text;
import java.time.Duration;

/** A message did not get through. The text holds no secret, so there is no cause to print. */
final class DeliveryException extends Exception {
  private static final long serialVersionUID = 1L;

  private final Duration retryAfter;
  private final boolean partly;

  DeliveryException(String why) {
    this(why, Duration.ZERO, false);
  }

  DeliveryException(String why, Duration retryAfter, boolean partly) {
    super(Text.oneLine(why));
    this.retryAfter = retryAfter;
    this.partly = partly;
  }

  /** How long the receiver has asked to be left alone. */
  Duration retryAfter() {
    return retryAfter;
  }

  /** Whether some of its readers have it, so that it is not to be sent again. */
  boolean partly() {
    return partly;
  }
}
