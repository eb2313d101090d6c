package io.fabricbeans.sequences;

import java.util.function.Supplier;

/** An invariant that does not hold. */
final class Violation extends RuntimeException {

  private static final long serialVersionUID = 1;

  final String invariant;

  private final String evidence;

  Violation(String invariant, String evidence) {
    super(invariant + ": " + evidence, null, false, false);
    this.invariant = invariant;
    this.evidence = evidence;
  }

  Violation noting(String more) {
    return new Violation(invariant, evidence + more);
  }

  static void demand(boolean holds, String invariant, Supplier<Object> evidence) {
    if (!holds) {
      throw new Violation(invariant, evidence.get().toString());
    }
  }

  static void demandEqual(Object one, Object other, String invariant) {
    demand(one.equals(other), invariant, () -> "\n    " + one + "\n  against\n    " + other);
  }
}
