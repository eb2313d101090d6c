package io.fabricbeans.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.hamcrest.Matchers.containsString;

import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.product.RunningDaemon;
import io.fabricbeans.testbed.Ibsim;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What {@code kill -9} leaves in the temporary directory and the user's cache. */
class LeftoversIT {
  @TempDir Path temporary;

  @Test
  void aDaemonWithBothNativeLibrariesLeavesOnlyTheFoldersThatTheNextOneUses() throws Exception {
    FatTree tree = FatTree.of(1, 2, 2);
    try (Ibsim ibsim = Ibsim.start(tree.topology())) {
      useAndKill(
          RunningDaemon.serve().environment(ibsim.environment(tree.host(1))).in(ibsim.folder()));
    }

    assertThat(leftovers()).isSubsetOf("JNA", "JNA/temp");
  }

  @Test
  void theDemoLeavesNothing() throws Exception {
    useAndKill(RunningDaemon.demo().set("state-dir", ""));

    assertThat(leftovers()).isEmpty();
  }

  private void useAndKill(RunningDaemon.Setup setup) {
    String options = "-XX:TieredStopAtLevel=1 -Djava.io.tmpdir=" + temporary;
    setup.environment(
        Map.of("FABRICBEANS_JAVA_OPTS", options, "XDG_CACHE_HOME", temporary.toString()));
    try (RunningDaemon daemon = setup.start()) {
      await()
          .atMost(Duration.ofMinutes(1))
          .until(() -> daemon.http().get("/fabrics/fabric0/topology.txt").statusCode() == 200);
      daemon.http().get("/page/cytoscape.js").then().statusCode(200);
      daemon
          .http()
          .get("/jolokia/exec/fabricbeans:type=Fabric,fabric=fabric0/report/1h/now")
          .then()
          .body(containsString("cables between switches"));
      daemon.http().body("{\"type\":\"version\"}").post("/jolokia/").then().statusCode(200);
      daemon.kill();
    }
  }

  private List<String> leftovers() throws IOException {
    try (Stream<Path> files = Files.walk(temporary)) {
      return files.skip(1).map(file -> temporary.relativize(file).toString()).toList();
    }
  }
}
