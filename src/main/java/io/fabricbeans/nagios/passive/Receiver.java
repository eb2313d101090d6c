package io.fabricbeans.nagios.passive;

import java.io.IOException;
import io.fabricbeans.model.RefusedException;

/** A monitoring system that takes passive results. One thread at a time calls it. */
public interface Receiver {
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
