package io.fabricbeans.monitor.sweeps;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabricbeans.model.Guid;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.snapshot.Sweeps;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class WorkQueueTest {
  private final WorkQueue agenda = new WorkQueue();

  @Test
  void requestsThatWaitTogetherMergeAndOneDuringASweepGetsItsOwn() throws InterruptedException {
    CompletableFuture<Snapshot> poll = agenda.sweep(Sweeps.Kind.POLL);
    assertThat(agenda.sweep(Sweeps.Kind.DISCOVERY)).isSameAs(poll);
    assertThat(agenda.sweep(Sweeps.Kind.POLL)).isSameAs(poll);
    assertThat(agenda.take()).isEqualTo(new WorkQueue.Sweep(Sweeps.Kind.DISCOVERY, poll));
    assertThat(agenda.sweep(Sweeps.Kind.POLL)).isNotSameAs(poll);
  }

  @Test
  void refreshesGoFirstButCannotStarveAPoll() throws InterruptedException {
    agenda.sweep(Sweeps.Kind.POLL);
    List<Boolean> refreshes = new ArrayList<>();
    for (int i = 0; i < 5; i++) {
      agenda.refresh(List.of(new Guid(i)));
      refreshes.add(agenda.take() instanceof WorkQueue.Refresh);
    }
    assertThat(refreshes).containsExactly(true, true, true, true, false);
  }

  @Test
  void closingReleasesThoseWhoWait() {
    CompletableFuture<Snapshot> poll = agenda.sweep(Sweeps.Kind.POLL);
    agenda.close();
    assertThatThrownBy(() -> WorkQueue.await(poll)).hasMessage(WorkQueue.STOPPING).hasNoCause();
  }
}
