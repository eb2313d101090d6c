package io.fabricbeans.cli.output;

import io.fabricbeans.model.Text;
import io.fabricbeans.runtime.DaemonThreads;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** A line on the terminal that tells how long work is getting on, and is gone afterwards. */
public final class Progress {
  private static final long INTERVAL_NANOS = Duration.ofMillis(100).toNanos();

  private final PrintStream terminal;
  private final boolean enabled;
  private long shownAt;
  private int width;

  public Progress(PrintStream terminal, boolean enabled) {
    this.terminal = terminal;
    this.enabled = enabled;
  }

  /** Whether standard error is a terminal. System.console() says no once the output is piped. */
  public static boolean onTerminal() {
    try {
      return Files.readSymbolicLink(Path.of("/proc/self/fd/2"))
          .toString()
          .matches("/dev/(pts/|tty).*");
    } catch (IOException e) {
      return false;
    }
  }

  /** Does work that cannot tell how far it is, and counts the seconds if it takes over two. */
  @SuppressWarnings("FutureReturnValueIgnored") // it ends with its executor
  public static void during(String doing, Runnable work) {
    Progress progress = new Progress(System.err, onTerminal());
    long start = System.nanoTime();
    ScheduledExecutorService timer =
        Executors.newSingleThreadScheduledExecutor(DaemonThreads.named("progress"));
    timer.scheduleAtFixedRate(
        () ->
            progress.show(
                doing + ": " + Duration.ofNanos(System.nanoTime() - start).toSeconds() + " s"),
        2,
        1,
        TimeUnit.SECONDS);
    try {
      work.run();
    } finally {
      timer.shutdown();
      progress.clear();
    }
  }

  public void show(String way, int nodes) {
    if (enabled) {
      show("Discovering through " + Text.oneLine(way) + ": " + Text.count(nodes, "node"));
    }
  }

  /** Takes the place of the line before it, unless that has only just been shown. */
  public synchronized void show(String line) {
    long now = System.nanoTime();
    if (enabled && (width == 0 || now - shownAt >= INTERVAL_NANOS)) {
      terminal.print("\r" + line + " ".repeat(Math.max(0, width - line.length())));
      terminal.flush();
      shownAt = now;
      width = Math.max(width, line.length());
    }
  }

  public synchronized void clear() {
    if (width > 0) {
      terminal.print("\r" + " ".repeat(width) + "\r");
      terminal.flush();
      width = 0;
    }
  }
}
