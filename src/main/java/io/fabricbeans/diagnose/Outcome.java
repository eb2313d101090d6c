package io.fabricbeans.diagnose;

import io.fabricbeans.health.Status;
import io.fabricbeans.health.findings.Coverage;
import io.fabricbeans.model.Link;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One test of a diagnosis.
 *
 * @param limit what it takes to pass
 * @param status null if the test could not be run, which is no fault of the fabric
 * @param summary what it found, or why it was not run
 */
public record Outcome(
    String name,
    String limit,
    @Nullable Status status,
    Coverage coverage,
    String summary,
    List<Problem> problems) {

  /**
   * One line among the findings.
   *
   * @param links those that it is about
   * @param members the single findings that it stands for, if there are several
   */
  public record Problem(
      Status status,
      String kind,
      String text,
      String advice,
      Set<Link> links,
      List<String> members) {}

  public boolean failed() {
    return status != null && status != Status.OK;
  }
}
