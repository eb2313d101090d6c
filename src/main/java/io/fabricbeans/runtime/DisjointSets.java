package io.fabricbeans.runtime;

import java.util.stream.IntStream;

/** Sets of the numbers from 0, each known by its lowest. At first each number is alone. */
public final class DisjointSets {
  private final int[] parent;

  public DisjointSets(int size) {
    parent = IntStream.range(0, size).toArray();
  }

  public int of(int number) {
    int root = number;
    while (parent[root] != root) {
      parent[root] = parent[parent[root]];
      root = parent[root];
    }
    return root;
  }

  public boolean same(int first, int second) {
    return of(first) == of(second);
  }

  /** Tells whether they were apart. */
  public boolean join(int first, int second) {
    int one = of(first);
    int other = of(second);
    parent[Math.max(one, other)] = Math.min(one, other);
    return one != other;
  }
}
