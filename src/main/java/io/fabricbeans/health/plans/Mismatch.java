package io.fabricbeans.health.plans;

import io.fabricbeans.model.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Why a row of a plan could not be used.
 *
 * @param cause that of the first end that has one
 */
record Mismatch(String row, Cause cause, String text) {
  private static final int ALWAYS_LISTED = 20;
  private static final int MOST_LISTED = 100;
  private static final int EXAMPLES = 2;

  /** Each with the words that follow a count of rows. */
  enum Cause {
    UNKNOWN_DEVICE("with a device that is not on the fabric"),
    UNKNOWN_ADAPTER("with an adapter that its host lacks"),
    AMBIGUOUS("with an end that could be one of several"),
    BAD_PORT("with a port that is not understood, or that its device lacks"),
    CONTRADICTION("contradicting the sheet itself");

    private final String words;

    Cause(String words) {
      this.words = words;
    }
  }

  /** A line for each; or, if there are very many or most of the plan, a line for each cause. */
  static List<String> inBrief(List<Mismatch> all, int rows) {
    boolean most = 2 * all.size() > rows;
    if (all.size() <= (most ? ALWAYS_LISTED : MOST_LISTED)) {
      return all.stream().map(Mismatch::toString).toList();
    }
    List<String> lines = new ArrayList<>();
    lines.add(
        Math.min(all.size(), rows)
            + " of the plan's "
            + rows
            + " rows"
            + (most
                ? ". Check that the plan is of this fabric, and that it calls the devices as the"
                    + " fabric or the node-name-map does"
                : ""));
    all.stream()
        .collect(
            Collectors.groupingBy(
                Mismatch::cause, () -> new EnumMap<>(Cause.class), Collectors.toList()))
        .values()
        .stream()
        .sorted(Comparator.comparingInt(alike -> -alike.size()))
        .forEach(alike -> lines.add(summary(alike)));
    return lines;
  }

  private static String summary(List<Mismatch> alike) {
    Set<String> told = new HashSet<>();
    return Text.count(alike.size(), "row")
        + " "
        + alike.get(0).cause.words
        + ", such as "
        + alike.stream()
            .filter(each -> told.add(each.text))
            .limit(EXAMPLES)
            .map(each -> each.row + " (" + each.text + ")")
            .collect(Collectors.joining(" and "));
  }

  @Override
  public String toString() {
    return row + ": " + text;
  }
}
