package io.fabricbeans.outputs.http.page;

import io.fabricbeans.health.Status;

/**
 * One direction of a cable that a finding involves, which the map draws as an arrow.
 *
 * @param from the port that sends
 * @param to the port that receives
 * @param status that of the finding
 * @param word the kind of the finding
 * @param text why the arrow is there
 * @param cables for how many cables between the same two switches, or a switch and its hosts, the
 *     arrow stands. All else is that of the first.
 */
record Arrow(Role role, Place from, Place to, Status status, String word, String text, int cables) {
  /** The part that the cable has in the finding. */
  enum Role {
    /** Where a congestion tree begins. */
    ROOT,
    /** It waits because of a root. */
    WAITING,
    /** It is a step of a routing loop or a credit loop. */
    CYCLE,
    /** It carries far more than its share of the routes. */
    CROWDED
  }

  Arrow plus(Arrow other) {
    return new Arrow(role, from, to, status, word, text, cables + other.cables);
  }
}
