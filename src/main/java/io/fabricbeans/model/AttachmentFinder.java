package io.fabricbeans.model;

import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * Looks for ways into fabrics of one kind. It is asked again and again, since ports come and go.
 */
public interface AttachmentFinder {
  /**
   * What there is now.
   *
   * @param ports every port of this host, usable or not
   * @param usable the ways in that are selected and up
   * @param problems what keeps this finder from offering what it should, one line each with the
   *     cause and the remedy
   */
  record Scan(List<LocalPort> ports, List<Attachment> usable, List<String> problems) {}

  /** Sends nothing to any fabric, and reports trouble as problems rather than by throwing. */
  Scan scan();

  /** Reads the counters of a port that it listed, if it can do so without the port's fabric. */
  default Optional<LocalReading> read(LocalPort port, Instant now) {
    return Optional.empty();
  }
}
