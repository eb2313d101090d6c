package io.fabricbeans.sequences;

import java.util.List;

/**
 * A small fabric in which each leaf has a cable to each spine. The daemon runs on the host {@code
 * mon}, and the subnet manager on its leaf, {@code leaf1}. The last {@code cn} host and the last
 * {@code gpu} host are not there at first.
 *
 * @param singles the hosts {@code cn1}, {@code cn2}..., which have one adapter
 * @param multiples the hosts {@code gpu1}, {@code gpu2}..., which have several
 * @param planes whether it is of XDR devices. A slow link is then one with a dead or a slow plane.
 */
record Layout(
    int spines, int leaves, int singles, int multiples, int adaptersOfMultiples, boolean planes) {

  static final List<Layout> ALL =
      List.of(
          new Layout(1, 2, 3, 2, 2, false),
          new Layout(2, 3, 3, 3, 2, false),
          new Layout(2, 3, 2, 3, 3, false));

  /** A leaf has its hosts on so many ports, and its spines on the next. */
  static final int HOST_PORTS = 6;

  static final int SWITCH_PORTS = 8;

  /** How many devices there are for each place: the first, and its replacements. */
  static final int GENERATIONS = 3;

  Layout withPlanes() {
    return new Layout(spines, leaves, singles, multiples, adaptersOfMultiples, true);
  }
}
