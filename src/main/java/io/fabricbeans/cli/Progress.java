package io.fabricbeans.cli;

import io.fabricbeans.model.Text;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/** A line on the terminal that counts nodes during a discovery, and is gone afterwards. */
final class Progress {
  private static final long INTERVAL_NANOS = Duration.ofMillis(100).toNanos();

  private final PrintStream terminal;
  private final boolean enabled;
  private long shownAt;
  private int width;

  Progress(PrintStream terminal, boolean enabled) {
    this.terminal = terminal;
    this.enabled = enabled;
  }

  /** Whether standard error is a terminal. System.console() says no once the output is piped. */
  static boolean onTerminal() {
    try {
      return Files.readSymbolicLink(Path.of("/proc/self/fd/2"))
          .toString()
          .matches("/dev/(pts/|tty).*");
    } catch (IOException e) {
      return false;
    }
  }

  void show(String way, int nodes) {
    long now = System.nanoTime();
    if (enabled && (width == 0 || now - shownAt >= INTERVAL_NANOS)) {
      String line = "Discovering through " + Text.oneLine(way) + ": " + Text.count(nodes, "node");
      terminal.print("\r" + line);
      terminal.flush();
      shownAt = now;
      width = Math.max(width, line.length());
    }
  }

  void clear() {
    if (width > 0) {
      terminal.print("\r" + " ".repeat(width) + "\r");
      terminal.flush();
      width = 0;
    }
  }
}
