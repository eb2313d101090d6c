package io.fabricbeans.formats;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Notice;
import java.util.Optional;

/** A line of OpenSM's log that tells of a trap, or of the manager that writes the log. */
public sealed interface OpenSmLine {
  /** OpenSM's own buffer holds no more, so anything longer is no line of its log. */
  int MAX_LENGTH = 4096;

  /** The manager received a trap. */
  record Trap(Notice notice) implements OpenSmLine {}

  /** The manager chose its port, which it does once, as it starts. */
  record Bound(Guid port) implements OpenSmLine {}

  /** What has become of a routing engine. */
  record Engine(String name, Outcome outcome) implements OpenSmLine {
    /** An engine is set up as the manager starts, and is run at each heavy sweep. */
    public enum Outcome {
      NOT_SET_UP,
      FAILED,
      ROUTED
    }
  }

  /** The manager's part in the subnet has changed, or shows in what it just did. */
  enum Role implements OpenSmLine {
    STARTED,
    MASTER,
    /** Discovering, standing by or not active. */
    NOT_MASTER,
    EXITED
  }

  /** Empty for every other line. */
  static Optional<OpenSmLine> parse(String line) {
    return line.length() > MAX_LENGTH ? Optional.empty() : OpenSmGrammar.parse(line.strip());
  }

  /** Whether the line is about a received trap, whether or not it can be parsed. */
  static boolean tellsOfTrap(String line) {
    return line.length() <= MAX_LENGTH && OpenSmGrammar.tellsOfTrap(line.strip());
  }
}
