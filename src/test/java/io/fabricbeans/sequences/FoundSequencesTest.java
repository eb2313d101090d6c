package io.fabricbeans.sequences;

import io.fabricbeans.sequences.Step.Action;
import io.fabricbeans.sequences.Step.Then;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Shrunk sequences that are hard to get right, held to all the invariants. */
@Tag("slow")
class FoundSequencesTest {

  private static final Layout ONE_SPINE = Layout.ALL.get(0);
  private static final Layout TWO_RAILS = Layout.ALL.get(1);
  private static final Layout THREE_RAILS = Layout.ALL.get(2);

  @TempDir Path folder;

  @Test
  void aCableThatIsMovedLosesItsFindingWhicheverEndHasTheLowerGuid() {
    play(ONE_SPINE, step(Action.STICK, "leaf1-spine1"), move("leaf1-spine1", "spine1", 3));
  }

  @Test
  void aHostThatHangsIsAwayOnEveryPlane() {
    play(
        THREE_RAILS.withPlanes(),
        step(Action.MEND_CABLE, "cn2 mlx5_0"),
        pause(1000),
        step(Action.HANG, "cn2").followedBy(Then.POLL));
  }

  @Test
  void aHostThatHungIsBackOnEveryPlane() {
    play(
        ONE_SPINE.withPlanes(),
        step(Action.HANG, "cn2"),
        step(Action.MEND_DEVICE, "cn2").followedBy(Then.POLL));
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

  @Test
  void aHostDoesNotInheritTheErrorsOfItsPortsLastCable() {
    play(ONE_SPINE, step(Action.ERRORS, "gpu1 mlx5_0"), move("cn3 mlx5_0", "leaf2", 2));
  }

  @Test
  void aHostThatHasLeftAPortIsNotBlamedForItsNextCable() {
    play(
        ONE_SPINE,
        move("gpu1 mlx5_0", "leaf2", 3),
        step(Action.MEND_CABLE, "gpu2 mlx5_0"),
        step(Action.ERRORS, "gpu2 mlx5_0"),
        step(Action.POWER_OFF, "gpu2"));
  }

  @Test
  void aHostWhoseNewAdapterLeftABadCableIsNotBothReadyAndUnhealthy() {
    play(
        ONE_SPINE,
        step(Action.REPLACE, "cn1 mlx5_0"),
        step(Action.ERRORS, "cn1 mlx5_0"),
        move("cn1 mlx5_0", "leaf1", 5),
        step(Action.WAIT, ""),
        step(Action.WAIT, ""));
  }

  @Test
  void anAdapterThatIsReplacedWhereItWasMovedToKeepsItsHostWhole() {
    play(
        TWO_RAILS,
        move("gpu3 mlx5_1", "leaf3", 2),
        pause(3700),
        step(Action.REPLACE, "gpu3 mlx5_1"));
  }

  @Test
  void anAdapterThatComesBackWithItsPeersRejoinsItsHost() {
    play(
        THREE_RAILS,
        move("gpu1 mlx5_0", "leaf1", 2),
        step(Action.POWER_OFF, "gpu2"),
        step(Action.ACCEPT, "all"));
  }

  @Test
  void aReplacementIsNotAsSlowAsTheLinkBeforeIt() {
    play(
        TWO_RAILS,
        step(Action.MEND_CABLE, "gpu3 mlx5_1").followedBy(Then.NOTHING),
        step(Action.SLOW, "gpu3 mlx5_1"),
        step(Action.REPLACE, "gpu3 mlx5_1"));
  }

  @Test
  void aReplacementInItsSiblingsPortDoesNotReplaceThatToo() {
    play(THREE_RAILS, step(Action.REPLACE, "gpu1 mlx5_1"), move("gpu1 mlx5_1", "leaf1", 2));
  }

  @Test
  void tiersDoNotDependOnGuids() {
    play(TWO_RAILS, step(Action.PULL, "leaf2-spine2"), step(Action.ACCEPT, "leaf2"));
  }

  @Test
  void aHostWithAReplacedAdapterIsRepairedWhateverTheGuids() {
    play(
        ONE_SPINE,
        step(Action.PULL, "gpu1 mlx5_0"),
        step(Action.REPLACE, "gpu1 mlx5_1"),
        step(Action.MEND_CABLE, "gpu1 mlx5_0"),
        step(Action.REPAIRED, "gpu1"),
        step(Action.MEND_CABLE, "gpu2 mlx5_1"));
  }

  @Test
  void hostsSufferFromTheLossOfALeafThatNobodyHasAccepted() {
    play(
        TWO_RAILS,
        step(Action.REPLACE, "leaf3"),
        step(Action.REPLACE, "leaf3"),
        step(Action.POWER_OFF, "leaf3"));
  }

  @Test
  void aRestartDoesNotEndTheGraceOfANewSpinesLinks() {
    play(
        THREE_RAILS,
        step(Action.PULL, "leaf2-spine1"),
        step(Action.REPLACE, "spine1"),
        step(Action.RESTART, ""));
  }

  @Test
  void aRestartDoesNotAcquitALossySwitch() {
    play(
        THREE_RAILS,
        step(Action.LOSE_PACKETS, "leaf3"),
        step(Action.MEND_CABLE, "gpu3 mlx5_0"),
        step(Action.ACCEPT, "spine2"),
        step(Action.MEND_DEVICE, "leaf3"),
        step(Action.RESTART, ""));
  }

  @Test
  void aSilentNewcomerInAHostsFormerPortDoesNotUseUpThatHostsRetries() {
    play(
        THREE_RAILS,
        step(Action.HANG, "cn2"),
        step(Action.ARRIVE, "cn2"),
        new Step(Action.LOSE_PACKETS, "spine2", "", 40, Then.DISCOVERY),
        move("cn1 mlx5_0", "leaf3", 2),
        step(Action.HANG, "gpu3").followedBy(Then.NOTHING),
        step(Action.MEND_CABLE, "gpu3 mlx5_1"));
  }

  @Test
  void namesakesAreListedInAnOrderThatIsNotThatOfTheirGuids() {
    play(
        THREE_RAILS,
        step(Action.MEND_CABLE, "gpu3 mlx5_1"),
        move("gpu3 mlx5_1", "leaf1", 6).followedBy(Then.NOTHING),
        step(Action.REPLACE, "gpu3 mlx5_1"));
  }

  @Test
  void aMovedUplinkWhoseFormerPortIsTakenIsMissedWhenItGoesDown() {
    play(
        THREE_RAILS,
        move("leaf1-spine2", "spine2", 5),
        move("leaf3-spine2", "spine2", 1),
        step(Action.PULL, "leaf1-spine2"));
  }

  @Test
  void aHostWhoseAdaptersWentInTwoWaysAtOnceIsGroupedAlikeWhateverTheGuids() {
    play(
        TWO_RAILS,
        step(Action.REPLACE, "leaf2"),
        step(Action.PULL, "gpu1 mlx5_1"),
        step(Action.POWER_OFF, "cn2"),
        step(Action.HANG, "gpu2"));
  }

  @Test
  void anAdapterWhoseOwnCableWasGivenUpDoesNotReplaceItsSibling() {
    play(
        TWO_RAILS,
        move("gpu1 mlx5_0", "leaf2", 2),
        step(Action.MEND_CABLE, "gpu1 mlx5_1"),
        step(Action.ACCEPT, "leaf3"),
        step(Action.PULL, "gpu1 mlx5_1"),
        pause(3700));
  }

  @Test
  void anAcceptedSlowHostStaysAcceptedWhenMovedWhicheverEndHasTheLowerGuid() {
    play(
        TWO_RAILS,
        step(Action.ARRIVE, "cn3"),
        step(Action.SLOW, "cn3 mlx5_0"),
        step(Action.ACCEPT, "cn3"),
        move("cn3 mlx5_0", "leaf2", 5));
  }

  private void play(Layout layout, Step... steps) {
    Sequence sequence = new Sequence(layout, List.of(steps));
    Play.checkRenumbered(sequence, folder, Play.check(sequence, folder));
  }

  private static Step step(Action action, String subject) {
    int number = action == Action.WAIT ? 90 : action == Action.LOSE_PACKETS ? 10 : 0;
    return new Step(action, subject, "", number, Then.DISCOVERY);
  }

  private static Step pause(int seconds) {
    return new Step(Action.WAIT, "", "", seconds, Then.DISCOVERY);
  }

  private static Step move(String cable, String toSwitch, int port) {
    return new Step(Action.MOVE, cable, toSwitch, port, Then.DISCOVERY);
  }
}
