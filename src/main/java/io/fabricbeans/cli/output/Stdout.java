package io.fabricbeans.cli.output;

import io.fabricbeans.app.settings.SetupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Prints a command's answer. {@code System.out} alone would hide that a disk is full. */
public final class Stdout {
  /** What a shell reports for a program that SIGPIPE has ended. The JVM ignores that signal. */
  private static final int BROKEN_PIPE = 141;

  private Stdout() {}

  public static void write(String text) {
    System.out.print(text);
    confirm();
  }

  /**
   * Fails unless all that was printed has been written. If a reader such as {@code head} has left,
   * the command ends without a word, as other programs do.
   */
  public static void confirm() {
    if (System.out.checkError()) {
      if (isPipe()) {
        System.exit(BROKEN_PIPE);
      }
      throw new SetupException("the output could not be written in full");
    }
  }

  private static boolean isPipe() {
    try {
      return Files.readSymbolicLink(Path.of("/proc/self/fd/1")).toString().startsWith("pipe:");
    } catch (IOException closed) {
      return false;
    }
  }
}
