package io.fabricbeans.infiniband.transport;

import io.fabricbeans.model.ModelAndFirmware;
import org.jspecify.annotations.Nullable;

/** A node, as far as requests are concerned: how many are in flight to it, and how they fare. */
public final class Target {
  final NodeQueue smps = new NodeQueue(this);
  final NodeQueue general = new NodeQueue(this);
  private static final byte[] NOTHING_ASKED = {};

  int inFlight;

  /** Null for a node that we have yet to meet. */
  @Nullable ModelAndFirmware model;

  /** The {@link RequestLog}'s note for each kind of request. */
  byte[] outcomes = NOTHING_ASKED;

  private int answered;
  private int lost;
  private int longestLoss;

  /** Says what the node is. What it did with another firmware is forgotten. */
  public void isA(ModelAndFirmware now) {
    if (model != null && !model.anyFirmware() && !model.equals(now)) {
      outcomes = NOTHING_ASKED;
    }
    model = now;
  }

  /** Notes an answer that came after so many attempts had got none. */
  public void noteAnswer(int attemptsLost) {
    answered++;
    lost += attemptsLost;
    longestLoss = Math.max(longestLoss, attemptsLost);
  }

  /** Treats it as if it had lost so many attempts in a row, though no answer has shown that yet. */
  public void presumeLoss(int attempts) {
    longestLoss = Math.max(longestLoss, attempts);
  }

  public int answered() {
    return answered;
  }

  /** Attempts that were lost though a later one was answered. A dead node has none. */
  public int lost() {
    return lost;
  }

  /** The most attempts that were lately lost in a row before an answer came. */
  public int longestLoss() {
    return longestLoss;
  }

  /** Begins a sweep. Each takes one off the longest loss. */
  public void resetCounts() {
    longestLoss = Math.max(0, longestLoss - 1);
    answered = 0;
    lost = 0;
  }
}
