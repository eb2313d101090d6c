package io.fabricbeans.cli.output;

import io.fabricbeans.model.Text;

/** Tells the user something that is no part of a command's answer. */
public final class Stderr {
  private Stderr() {}

  /** The text may come from the fabric. */
  public static void say(String text) {
    System.err.println("fabricbeans: " + Text.oneLine(text));
  }
}
