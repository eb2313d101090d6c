package io.fabricbeans.sequences;

import io.fabricbeans.sequences.Step.Action;
import io.fabricbeans.sequences.Step.Then;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Shrunk sequences that are hard to get right, held to all the invariants. */
class FoundSequencesTest {

  private static final Layout ONE_SPINE = Layout.ALL.get(0);
  private static final Layout TWO_SPINES = Layout.ALL.get(1);

  @TempDir Path folder;

  @Test
  void aCableThatIsMovedLosesItsFindingWhicheverEndHasTheLowerGuid() {
    play(ONE_SPINE, step(Action.STICK, "leaf1-spine1"), move("leaf1-spine1", "spine1", 3));
  }

  private void play(Layout layout, Step... steps) {
    Sequence sequence = new Sequence(layout, List.of(steps));
    Play.checkRenumbered(sequence, folder, Play.check(sequence, folder));
  }

  private static Step step(Action action, String subject) {
    return new Step(action, subject, "", 0, Then.DISCOVERY);
  }

  private static Step move(String cable, String toSwitch, int port) {
    return new Step(Action.MOVE, cable, toSwitch, port, Then.DISCOVERY);
  }
}
