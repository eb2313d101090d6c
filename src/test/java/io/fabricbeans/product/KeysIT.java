package io.fabricbeans.product;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.infiniband.sim.Simulator;
import io.fabricbeans.testbed.KeyedSubnet;
import io.fabricbeans.testbed.SimulatorBridge;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The packaged daemon, through libibumad, on a subnet with a key for each port. */
class KeysIT {
  private static final String FABRIC = "fabricbeans:type=Fabric,fabric=fabric0";
  private static final FatTree TREE = FatTree.of(1, 2, 2);

  @Test
  void noKeyGetsOut(@TempDir Path folder, @TempDir Path keys) throws Exception {
    Simulator sim = new Simulator(TREE.topology());
    KeyedSubnet subnet = new KeyedSubnet(sim, TREE.topology(), keys);
    subnet.unlisted.add(TREE.host(4));
    subnet.write();
    SimulatorBridge bridge = new SimulatorBridge(sim, folder);
    bridge.ownKey(subnet.key(TREE.host(1), "guid2mkey"));
    try (bridge;
        RunningDaemon daemon =
            RunningDaemon.serve()
                .set("mad.key-directory", keys)
                .environment(bridge.environment())
                .in(folder)
                .start()
                .awaitFirstSweep()) {
      Files.writeString(
          keys.resolve("guid2vskey"), "0x%x\n".formatted(subnet.key(TREE.leaf(1), "guid2vskey")));
      daemon.invoke(FABRIC, "sweep");
      String monitor = daemon.http().get("/checks/monitor").asString();
      assertThat(monitor).contains("no M_Key", "guid2vskey, line 1");
      assertThat(sim.network().requests().refused()).isZero();

      String state = "state-dir=" + daemon.stateDirectory();
      String setting = "mad.key-directory=" + keys;
      Run.Result check =
          Run.fabricbeans("config", "check", "--set", state, "--set", setting).finish();
      assertThat(check.exit()).isNotZero();
      assertThat(check.err()).contains("guid2vskey, line 1");
      Run.Result show = Run.fabricbeans("config", "show", "--set", setting).finish();
      Path snapshot = folder.resolve("saved.snapshot");
      assertThat(daemon.command("snapshot", snapshot.toString()).exit()).isZero();
      Path backup = folder.resolve("backup.zip");
      assertThat(Run.fabricbeans("backup", backup.toString(), "--set", state).finish().exit())
          .isZero();

      ByteArrayOutputStream told = new ByteArrayOutputStream();
      String attributes =
          daemon.http(RunningDaemon.OPERATOR).get("/jolokia/read/fabricbeans:*").asString();
      assertThat(attributes).contains("leaf02");
      String events = daemon.command("events").out();
      assertThat(events).contains("M_Key");
      told.write(
          String.join(
                  "\n",
                  monitor,
                  check.toString(),
                  show.toString(),
                  attributes,
                  events,
                  daemon.http().get("/metrics").asString(),
                  daemon.output())
              .getBytes(StandardCharsets.UTF_8));
      try (var saved = new GZIPInputStream(Files.newInputStream(snapshot));
          var files = new ZipInputStream(Files.newInputStream(backup))) {
        saved.transferTo(told);
        while (files.getNextEntry() != null) {
          files.transferTo(told);
        }
      }
      assertThat(subnet.keysIn(told.toByteArray())).isEmpty();
      assertThat(subnet.keysIn(Files.readAllBytes(keys.resolve("guid2mkey")))).isNotEmpty();
    }
  }
}
