package io.fabricbeans.snapshot.routing;

import io.fabricbeans.model.LinearTable;
import io.fabricbeans.model.SwitchTables;
import io.fabricbeans.snapshot.routing.SwitchGraph.End;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The routes from all adapters to one LID, which should form a tree. Each switch is visited once.
 * One instance serves for LID after LID, so that a walk allocates nothing.
 */
final class DestinationTree {
  private static final int UNSEEN = 0;
  private static final int ON_THE_WAY = Integer.MAX_VALUE;

  /** The route meets a table that was not read, or a node that did not answer. */
  private static final int UNJUDGED = Integer.MIN_VALUE;

  private final SwitchGraph graph;
  private final @Nullable LinearTable[] tables;
  private final int[] adapters;
  private final int[] exit;

  /** Positive: the cables to the destination. Negative: the complement of the switch at fault. */
  private final int[] outcome;

  private final boolean[] circles;
  private final int[] way;
  private final int[] order;
  private int visited;
  private int home;
  private int[] distance = {};

  DestinationTree(SwitchGraph graph) {
    this.graph = graph;
    int size = graph.size();
    tables = new LinearTable[size];
    adapters = new int[size];
    for (int at = 0; at < size; at++) {
      SwitchTables read = graph.tables(at);
      tables[at] = read == null ? null : read.linear();
      adapters[at] = graph.ends(at).size();
    }
    exit = new int[size];
    outcome = new int[size];
    circles = new boolean[size];
    way = new int[size];
    order = new int[size];
  }

  /** Hears of each LID while the tree is that LID's. */
  interface Visitor {
    /** Comes before the LIDs of the adapters on a switch. */
    default void atSwitch(int home, int[] distance) {}

    void atLid(End end, int lid);
  }

  void forEachLid(Visitor visitor) {
    for (home = 0; home < graph.size(); home++) {
      if (adapters[home] > 0) {
        distance = graph.distancesTo(home);
        visitor.atSwitch(home, distance);
        for (End end : graph.ends(home)) {
          for (int lid = end.lid(); lid < end.lid() + end.lids(); lid++) {
            grow(end, lid);
            visitor.atLid(end, lid);
          }
        }
      }
    }
  }

  private void grow(End end, int lid) {
    for (int at = 0; at < exit.length; at++) {
      LinearTable table = tables[at];
      exit[at] = table == null ? -1 : graph.port(at, table.port(lid));
    }
    Arrays.fill(outcome, UNSEEN);
    visited = 0;
    follow(home, end);
    for (int at = 0; at < exit.length; at++) {
      if (outcome[at] == UNSEEN && sources(at) > 0) {
        follow(at, end);
      }
    }
  }

  private void follow(int start, End end) {
    int length = 0;
    int result = UNSEEN;
    for (int at = start; result == UNSEEN; ) {
      way[length++] = at;
      outcome[at] = ON_THE_WAY;
      circles[at] = false;
      int next = exit[at] < 0 ? SwitchGraph.UNKNOWN : graph.behind(exit[at]);
      if (next < 0) {
        result = exit[at] == end.exit() ? 1 : next == SwitchGraph.UNKNOWN ? UNJUDGED : ~at;
      } else if (outcome[next] == ON_THE_WAY) {
        result = ~turnsAway(next);
        circles[~result] = true;
      } else if (outcome[next] != UNSEEN) {
        result = outcome[next] > 0 ? outcome[next] + 1 : outcome[next];
      }
      at = next;
    }
    while (length > 0) {
      order[visited++] = way[--length];
      outcome[way[length]] = result > 0 ? result++ : result;
    }
  }

  /** Of the switches of a loop, the one that is nearest to the destination sends the wrong way. */
  private int turnsAway(int onLoop) {
    int nearest = onLoop;
    for (int at = next(onLoop); at != onLoop; at = next(at)) {
      if (distance[at] < distance[nearest] || (distance[at] == distance[nearest] && at < nearest)) {
        nearest = at;
      }
    }
    return nearest;
  }

  /**
   * How many adapters on a switch send to the LID. None do where no cables lead there, since that
   * is no fault of the tables.
   */
  int sources(int at) {
    return distance[at] < 0 ? 0 : at == home ? adapters[at] - 1 : adapters[at];
  }

  /** How many switches some route crosses. */
  int visited() {
    return visited;
  }

  /** One of them. If its route arrives, it comes before the switch that it sends to. */
  int visited(int index) {
    return order[visited - 1 - index];
  }

  /** The port by which any switch sends the LID; negative if its table was not read. */
  int exit(int at) {
    return exit[at];
  }

  /** The switch that it sends to; negative if there is none. */
  int next(int at) {
    return graph.behind(exit[at]);
  }

  boolean arrives(int at) {
    return outcome[at] > 0;
  }

  /** The cables of a route that arrives, from an adapter on this switch. */
  int hops(int at) {
    return outcome[at] + 1;
  }

  boolean isDetour(int at) {
    return outcome[at] > distance[at] + 1;
  }

  boolean isBroken(int at) {
    return outcome[at] < 0 && outcome[at] != UNJUDGED;
  }

  /**
   * The switch at fault for a broken route. If the destination's own switch drops the LID, no other
   * table could help.
   */
  int culprit(int at) {
    return outcome[home] == ~home && !circles[home] ? home : ~outcome[at];
  }

  /** Whether the packets circle that this culprit misroutes. */
  boolean circles(int culprit) {
    return circles[culprit];
  }
}
