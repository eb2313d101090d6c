package io.fabricbeans.formats;

import java.util.regex.Pattern;

/**
 * Whether OpenSM's log proves that no switch routes adaptively. It does if the open OpenSM, all of
 * whose engines are static, has written the tables. NVIDIA's has MLNX in its version.
 */
public final class StaticRouting {
  private static final Pattern OPEN_RELEASE =
      Pattern.compile("OpenSM 3\\.\\d+\\.\\d+(?:_\\p{XDigit}+)?\\s*$");

  private boolean open;
  private volatile boolean proved;

  /** Takes the next line of the log, with what it says. */
  public void learn(String text, OpenSmLine line) {
    if (line == OpenSmLine.Role.STARTED) {
      open = OPEN_RELEASE.matcher(text).find();
      proved = false;
    } else if (line instanceof OpenSmLine.Engine engine
        && engine.outcome() == OpenSmLine.Engine.Outcome.ROUTED) {
      proved = open;
    }
  }

  /** Any thread may ask. */
  public boolean proved() {
    return proved;
  }
}
