package io.fabricbeans.outputs.nagios.passive;

import io.fabricbeans.model.RefusedException;
import java.io.IOException;
import java.time.Duration;

/** A monitoring system that takes passive results. Any thread may call. */
public interface Receiver {
  /**
   * How fast results may follow each other.
   *
   * @param atOnce how many may be under way, each for another service
   * @param spacing how long after a result the next for the same service must wait
   */
  record Pace(int atOnce, Duration spacing) {}

  Pace pace();

  /** What and where it is, for the {@code monitor} check. */
  String name();

  /**
   * Hands over one result.
   *
   * @throws RefusedException if the receiver works, but will not take this service's results
   * @throws IOException if it takes no results now
   */
  void send(Result result) throws IOException, RefusedException;
}
