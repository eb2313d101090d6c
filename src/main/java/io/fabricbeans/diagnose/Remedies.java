package io.fabricbeans.diagnose;

import io.fabricbeans.health.findings.Advice;
import io.fabricbeans.health.findings.Kind;

/** What to do about a finding, for a reader who has no daemon to give commands to. */
public final class Remedies {
  private Remedies() {}

  public static String of(Kind kind) {
    return Advice.WITHOUT_DAEMON.about(kind);
  }
}
