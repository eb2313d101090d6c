package io.fabricbeans.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.fabricbeans.cli.output.Listing;
import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.outputs.messages.Inbox;
import io.fabricbeans.product.RunningDaemon;
import io.fabricbeans.testbed.Ibsim;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The packaged daemon is killed, and another starts on its state from another node of ibsim. */
class FailoverIT {

  private static final String FABRIC = "fabricbeans:type=Fabric,fabric=fabric0";

  private final FatTree tree = FatTree.of(3, 2, 3);
  private final Inbox webhook = new Inbox();
  private final List<String> told = new ArrayList<>();

  @TempDir Path folder;

  private RunningDaemon start(Ibsim ibsim, int host) throws IOException {
    return RunningDaemon.serve()
        .environment(ibsim.environment(tree.host(host)))
        .in(ibsim.folder())
        // A stalled machine must not pass for a silent node.
        .set("mad.retries", 10)
        .set("state-dir", folder.resolve("state"))
        .set("notify.webhook.url-file", Files.writeString(folder.resolve("url"), webhook.url()))
        .start()
        .awaitFirstSweep();
  }

  private void awaitTold(int changes) {
    await()
        .atMost(Duration.ofMinutes(1))
        .until(
            () -> {
              webhook.take().stream()
                  .flatMap(message -> Listing.items(message.path("findings")))
                  .forEach(
                      each ->
                          told.add(
                              each.path("change").asText()
                                  + " "
                                  + each.path("fabric").asText()
                                  + " "
                                  + each.path("subject").asText()));
              return told.size() >= changes;
            });
  }

  @Test
  void silencesHoldHistoryGoesOnAndNothingIsLostOrToldTwice() throws Exception {
    try (Inbox unused = webhook;
        Ibsim ibsim = Ibsim.start(tree.topology())) {
      try (RunningDaemon first = start(ibsim, 2)) {
        webhook.answerWith(503, null);
        ibsim.unlink(tree.uplink(1, 1));
        first.invoke(FABRIC, "sweep");
        await().atMost(Duration.ofMinutes(1)).until(() -> webhook.requests() > 0);
        // Its answer waits until all is stored.
        first.invoke(FABRIC, "silence", "node0003", "1h", "new fans");
        // A question to the history waits for its writes.
        first.invoke(FABRIC, "explain", "node0001", "1h", "");
        first.kill();
      }
      ibsim.unlink(tree.downlink(3));
      ibsim.unlink(tree.uplink(2, 2));
      webhook.answerWith(200, null);

      try (RunningDaemon second = start(ibsim, 5)) {
        awaitTold(2);
        // Messages keep their order, so any repeat would come before this one.
        ibsim.unlink(tree.downlink(6));
        second.invoke(FABRIC, "sweep");
        awaitTold(3);

        assertThat(told)
            .satisfiesExactly(
                unsent -> assertThat(unsent).startsWith("opened fabric0 leaf01["),
                inBetween -> assertThat(inBetween).startsWith("opened fabric0 leaf02["),
                later -> assertThat(later).startsWith("opened fabric0").contains("node0006"));
        assertThat(second.check("topology").out()).contains("1 silenced");
        assertThat(second.check("monitor").out()).startsWith("FABRIC MONITOR OK");
        try (Sql history = Sql.open(second.stateDirectory().resolve("history.db"))) {
          assertThat(history.single("SELECT count(*) FROM run")).isEqualTo("2");
        }
      }
    }
  }
}
