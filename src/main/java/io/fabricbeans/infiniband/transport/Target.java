package io.fabricbeans.infiniband.transport;

/** A node, as far as requests are concerned: how many are in flight to it, and how they fare. */
public final class Target {
  final NodeQueue smps = new NodeQueue(this);
  final NodeQueue general = new NodeQueue(this);
  int inFlight;
  private int answered;
  private int lost;

  /** Notes an answer that came after so many attempts had got none. */
  public void noteAnswer(int attemptsLost) {
    answered++;
    lost += attemptsLost;
  }

  public int answered() {
    return answered;
  }

  /** Attempts that were lost though a later one was answered. A dead node has none. */
  public int lost() {
    return lost;
  }

  public void resetCounts() {
    answered = 0;
    lost = 0;
  }
}
