package io.fabricbeans.snapshot.routing;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * The cycles of a directed graph whose vertices are numbered from 0, and none its own successor.
 */
final class Cycles {
  private static final int NONE = -1;

  /** A vertex on the search's way, and how far it is through its successors. */
  private static final class Step {
    private final int vertex;
    private final int[] successors;
    private int done;

    Step(int vertex, int[] successors) {
      this.vertex = vertex;
      this.successors = successors;
    }
  }

  private final IntFunction<int[]> successors;
  private final int[] knot;
  private final int[] found;
  private final int[] low;
  private final int[] open;
  private int opened;
  private int time;

  /** Tarjan's search for strongly connected components, without recursion. */
  Cycles(int vertices, IntFunction<int[]> successors) {
    this.successors = successors;
    knot = new int[vertices];
    found = new int[vertices];
    low = new int[vertices];
    open = new int[vertices];
    Arrays.fill(knot, NONE);
    Deque<Step> way = new ArrayDeque<>();
    for (int root = 0; root < vertices; root++) {
      if (found[root] == 0) {
        way.push(enter(root));
      }
      while (!way.isEmpty()) {
        advance(way);
      }
    }
  }

  private Step enter(int vertex) {
    found[vertex] = ++time;
    low[vertex] = time;
    open[opened++] = vertex;
    return new Step(vertex, successors.apply(vertex));
  }

  private void advance(Deque<Step> way) {
    Step step = way.element();
    for (; step.done < step.successors.length; step.done++) {
      int next = step.successors[step.done];
      if (found[next] == 0) {
        way.push(enter(next));
        return;
      }
      low[step.vertex] = Math.min(low[step.vertex], low[next]);
    }
    way.pop();
    if (low[step.vertex] == found[step.vertex]) {
      boolean alone = open[opened - 1] == step.vertex;
      int member;
      do {
        member = open[--opened];
        knot[member] = alone ? NONE : step.vertex;
        low[member] = Integer.MAX_VALUE;
      } while (member != step.vertex);
    }
  }

  /** The vertices that lie on a cycle, in rising order. */
  IntStream vertices() {
    return IntStream.range(0, knot.length).filter(vertex -> knot[vertex] != NONE);
  }

  /** Whether the edge between these lies on a cycle. */
  boolean joins(int from, int to) {
    return knot[from] != NONE && knot[from] == knot[to];
  }

  /** The shortest cycle through one of {@link #vertices}, which comes first. */
  List<Integer> through(int start) {
    Map<Integer, Integer> before = new HashMap<>();
    Deque<Integer> queue = new ArrayDeque<>(List.of(start));
    while (!before.containsKey(start)) {
      int at = queue.remove();
      for (int next : successors.apply(at)) {
        if (joins(at, next) && before.putIfAbsent(next, at) == null) {
          queue.add(next);
        }
      }
    }
    Deque<Integer> cycle = new ArrayDeque<>();
    int at = start;
    do {
      at = before.getOrDefault(at, start);
      cycle.push(at);
    } while (at != start);
    return List.copyOf(cycle);
  }
}
