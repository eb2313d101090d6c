package io.fabricbeans.infiniband.sim;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One end of a simulated cable. The subnet's lock guards it. */
final class Plug {
  static final Plug USUAL = new Plug();

  /** Null for the one that the cable was made with. */
  @Nullable String serialNumber;

  boolean copper;
  double celsius = 45;
  double volts = 3.3;

  /** The lanes whose light differs from the usual. */
  final Map<Integer, Double> rxDbm = new HashMap<>();

  final Map<Integer, Double> txDbm = new HashMap<>();
}
