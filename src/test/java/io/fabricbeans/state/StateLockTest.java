package io.fabricbeans.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.fail;

import io.fabricbeans.monitor.Watch;
import io.fabricbeans.runtime.SteadyClock;
import io.fabricbeans.state.history.HistoryFile;
import io.fabricbeans.state.history.HistoryRecorder;
import io.fabricbeans.state.history.HistorySettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two hosts on one disk. Removing the lock's file stands for locks that the other cannot see. */
class StateLockTest {

  @TempDir Path folder;

  private void hideLock() throws IOException {
    Files.delete(folder.resolve("state.lock"));
  }

  private StateLock on(String host) {
    return new StateLock(folder, host, () -> {});
  }

  @Test
  void aDaemonOnAnotherHostIsSeenByItsBeatAndGoesOnWriting() throws Exception {
    String token = UUID.randomUUID().toString();
    new StateOwner(token, 1, "mgmt1").write(folder);
    StateLock second =
        new StateLock(folder, "mgmt2", () -> new StateOwner(token, 2, "mgmt1").write(folder));

    assertThatThrownBy(() -> new SqliteStore(folder, second))
        .hasMessageContaining("in use by another fabricbeans, on mgmt1");
    assertThat(StateOwner.read(folder)).isEqualTo(new StateOwner(token, 2, "mgmt1"));
    assertThat(folder.resolve("state.db")).doesNotExist();
  }

  @Test
  void aStoreBeatsByItselfAndOneThatHasStoppedCostsNoWait() throws Exception {
    try (SqliteStore unused = new SqliteStore(folder, on("mgmt1"))) {
      long first = StateOwner.read(folder).beat();
      Watch.until(() -> StateOwner.read(folder).beat() > first);
    }
    try (StateLock next = new StateLock(folder, "mgmt2", () -> fail("waited"))) {
      next.hold();
      assertThat(StateOwner.read(folder).host()).isEqualTo("mgmt2");
    }
  }

  @Test
  void aDaemonThatWakesUpAfterATakeoverWritesNeitherFile() throws Exception {
    StateLock first = on("mgmt1");
    Path past = folder.resolve(HistoryFile.NAME);
    try (SqliteStore store = new SqliteStore(folder, first);
        HistoryFile history =
            new HistoryFile(past, HistorySettings.DEFAULT, SteadyClock.SYSTEM, first)) {
      // While we hold its monitor, the first daemon is frozen.
      synchronized (first) {
        hideLock();
        try (StateLock second = on("mgmt2")) {
          second.hold();
        }
      }
      byte[] before = Files.readAllBytes(folder.resolve("state.db"));

      store.bind("0x1", "fabric0");
      new HistoryRecorder(history, "fabric0").happened(States.event(1, null));
      history.flush();

      assertThat(store.flush()).isFalse();
      assertThat(store.health().detail()).contains("on mgmt2 has taken over");
      assertThat(history.health().detail()).contains("on mgmt2 has taken over");
      assertThat(folder.resolve("state.db")).hasBinaryContent(before);
      assertThat(past).doesNotExist();
    }
  }

  @Test
  void aDamagedDatabaseLeavesTheDirectoryLockedSinceTheHistoryIsStillWritten() throws Exception {
    Files.writeString(folder.resolve("state.db"), "not a database");
    try (SqliteStore unused = new SqliteStore(folder)) {
      assertThatThrownBy(() -> new SqliteStore(folder)).hasMessageContaining("in use");
    }
  }

  @Test
  void aLockFileThatWasRemovedIsTakenAgain() throws Exception {
    try (SqliteStore store = new SqliteStore(folder)) {
      hideLock();
      assertThat(store.flush()).isTrue();
      assertThatThrownBy(() -> new SqliteStore(folder)).hasMessageContaining("in use");
    }
  }
}
