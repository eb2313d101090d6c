package io.fabricbeans.health.findings;

import io.fabricbeans.health.Status;
import java.util.List;

/** The result of a test that only {@code diagnose} runs, and that no later look could repeat. */
public record SavedTest(
    String name, Status status, String summary, Coverage coverage, List<Remark> remarks) {

  /** One line among the findings. */
  public record Remark(Status status, String kind, String text, String advice) {}
}
