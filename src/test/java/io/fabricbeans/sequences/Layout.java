package io.fabricbeans.sequences;

import java.util.List;

/**
 * A small fabric in which each leaf has a cable to each spine. The daemon runs on the host {@code
 * mon}, and the subnet manager on its leaf, {@code leaf1}. The last {@code cn} host and the last
 * {@code gpu} host are not there at first.
 *
 * @param singles the hosts {@code cn1}, {@code cn2}..., which have one adapter
 * @param multiples the hosts {@code gpu1}, {@code gpu2}..., which have several
 */
record Layout(int spines, int leaves, int singles, int multiples, int adaptersOfMultiples) {

  static final List<Layout> ALL =
      List.of(new Layout(1, 2, 3, 2, 2), new Layout(2, 3, 3, 3, 2), new Layout(2, 3, 2, 3, 3));

  /** A leaf has its hosts on so many ports, and its spines on the next. */
  static final int HOST_PORTS = 6;

  static final int SWITCH_PORTS = 8;

  /** How many devices there are for each place: the first, and its replacements. */
  static final int GENERATIONS = 3;
}
