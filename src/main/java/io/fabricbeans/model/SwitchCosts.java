package io.fabricbeans.model;

import java.util.Map;

/** What the cheapest path between any two switches costs. */
public interface SwitchCosts {
  /** The cost from one switch to each switch that it can reach, itself included. */
  Map<Guid, Integer> from(Guid source);
}
