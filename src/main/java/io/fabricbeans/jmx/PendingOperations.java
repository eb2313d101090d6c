package io.fabricbeans.jmx;

import java.util.HashMap;
import java.util.Map;

/**
 * Counts the operators' calls that have not returned. Each keeps a thread for as long as its fabric
 * or the disk takes, so without a bound they would leave none for checks.
 */
final class PendingOperations {
  /** The HTTP pool, in application.properties, has these threads and 100 more. */
  static final int MOST = 200;

  /** So that a script that sweeps in a loop cannot keep an operator from setting a silence. */
  static final int MOST_OF_ONE = 100;

  private final Map<String, Integer> byName = new HashMap<>();
  private int total;

  /** Throws an IllegalStateException, which any JMX client can load, if there is no room. */
  synchronized void begin(String operation) {
    int same = byName.getOrDefault(operation, 0);
    if (same == MOST_OF_ONE || total == MOST) {
      String waiting = same == MOST_OF_ONE ? same + " calls of it" : total + " operations";
      throw new IllegalStateException(
          operation + " was not started: " + waiting + " are already waiting; try again later");
    }
    byName.put(operation, same + 1);
    total++;
  }

  synchronized void end(String operation) {
    byName.merge(operation, -1, Integer::sum);
    total--;
  }
}
