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
  private static final Layout THREE_RAILS = Layout.ALL.get(2);

  @TempDir Path folder;

  @Test
  void aCableThatIsMovedLosesItsFindingWhicheverEndHasTheLowerGuid() {
    play(ONE_SPINE, step(Action.STICK, "leaf1-spine1"), move("leaf1-spine1", "spine1", 3));
  }

  @Test
  void anOutageBehindAReplacedSpineIsNoFindingOfTheAudit() {
    play(THREE_RAILS, step(Action.REPLACE, "spine1"), step(Action.HANG, "leaf3"));
  }

  @Test
  void aHostWithAReplacedAdapterIsToldOfAlikeWhicheverAdapterHasTheLowerGuid() {
    play(ONE_SPINE, step(Action.REPLACE, "cn2 mlx5_0"), step(Action.HANG, "cn2"));
  }

  @Test
  void aHostWhoseAdapterAndLeafAreReplacedIsNotDrained() {
    play(ONE_SPINE, step(Action.REPLACE, "cn1 mlx5_0"), step(Action.REPLACE, "leaf2"));
  }

  @Test
  void aLostUplinkOfAReplacedSpineIsAnOutage() {
    play(
        THREE_RAILS,
        step(Action.REPLACE, "spine2"),
        step(Action.PULL, "leaf2-spine2"),
        step(Action.WAIT, ""));
  }

  @Test
  void anUplinkThatNeverComesUpAtANewSpineIsAnOutage() {
    play(
        THREE_RAILS,
        step(Action.REPLACE, "spine2").followedBy(Then.NOTHING),
        step(Action.PULL, "leaf2-spine2"),
        step(Action.WAIT, ""),
        step(Action.WAIT, ""));
  }

  @Test
  void aReplacedAdapterInAnotherHostsPortKeepsItsHostWhole() {
    play(
        ONE_SPINE,
        step(Action.REPLACE, "cn1 mlx5_0"),
        step(Action.REPLACE, "cn2 mlx5_0"),
        move("cn2 mlx5_0", "leaf2", 1));
  }

  @Test
  void anAdapterThatIsReplacedTwiceIsToldOfAlikeWhateverTheGuids() {
    play(ONE_SPINE, step(Action.REPLACE, "cn1 mlx5_0"), step(Action.REPLACE, "cn1 mlx5_0"));
  }

  @Test
  void aReplacementInAFreePortStaysOneWhenItsSwitchChanges() {
    play(
        THREE_RAILS,
        step(Action.REPLACE, "cn2 mlx5_0"),
        move("cn2 mlx5_0", "leaf1", 6),
        step(Action.PULL, "leaf1-spine1"));
  }

  @Test
  void aRestartMakesNoPortUnreadThatWasNotBefore() {
    play(ONE_SPINE, step(Action.STICK, "leaf2-spine1"), step(Action.RESTART, ""));
  }

  private void play(Layout layout, Step... steps) {
    Sequence sequence = new Sequence(layout, List.of(steps));
    Play.checkRenumbered(sequence, folder, Play.check(sequence, folder));
  }

  private static Step step(Action action, String subject) {
    return new Step(action, subject, "", action == Action.WAIT ? 90 : 0, Then.DISCOVERY);
  }

  private static Step move(String cable, String toSwitch, int port) {
    return new Step(Action.MOVE, cable, toSwitch, port, Then.DISCOVERY);
  }
}
