package io.fabricbeans.health.findings;

import io.fabricbeans.health.Situation;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * One look at one check's findings.
 *
 * @param before what they were held against
 * @param after the check's open findings now, by their ids
 */
public record Look(OpenFindings before, Map<String, OpenFinding> after) {

  /** Of a check that cannot judge, which changes nothing. */
  public static Look none(OpenFindings open, String check) {
    return new Look(open, open.ofCheck(check));
  }

  /**
   * Tracks what was found. An open finding for which {@code awaited} is true cannot be judged yet,
   * and stays as it is.
   */
  public static Look at(
      Situation situation,
      OpenFindings open,
      String check,
      List<Finding> found,
      Predicate<Finding> awaited) {
    OpenFindings before = UnsplitFindings.split(open, check, found, new Grouping(situation));
    Predicate<Finding> standing = awaited.or(old -> UnsplitFindings.stands(situation, old));
    return new Look(before, new Tracking(situation).next(before.ofCheck(check), found, standing));
  }
}
