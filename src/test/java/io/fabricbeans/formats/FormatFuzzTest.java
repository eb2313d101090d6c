package io.fabricbeans.formats;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.infiniband.sim.Simulator;
import io.fabricbeans.model.Lid;
import io.fabricbeans.model.Topology;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Damaged files are either refused in one line or give a topology that holds together. */
class FormatFuzzTest {
  private static final List<String> SPLINTERS =
      List.of(
          "\"",
          "[",
          "]",
          "#",
          "\n",
          " ",
          "(",
          "=",
          "0",
          "255",
          "99999999999999999999",
          "lid ",
          "lmc 9",
          "x",
          "w=4",
          "\u2028",
          "Ca 1 \"z\"\n");

  @TempDir Path folder;

  private static String damage(String text, Random random) {
    StringBuilder damaged = new StringBuilder(text);
    for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
      int at = random.nextInt(damaged.length());
      switch (random.nextInt(3)) {
        case 0 -> damaged.delete(at, at + random.nextInt(1 + damaged.length() / 10));
        case 1 -> damaged.insert(at, SPLINTERS.get(random.nextInt(SPLINTERS.size())));
        default -> damaged.setCharAt(at, (char) (' ' + random.nextInt(95)));
      }
    }
    return damaged.toString();
  }

  @Test
  void aDamagedTopologyIsRefusedOrCanBeWrittenAndSimulated() throws Exception {
    Random random = new Random(1);
    String sample = TopologyFileTest.grouped();
    Path file = folder.resolve("damaged");
    int accepted = 0;
    for (int round = 0; round < 1500; round++) {
      String text = damage(sample, random);
      Topology topology;
      try {
        topology = TopologyFile.read(Files.writeString(file, text));
      } catch (FormatException e) {
        assertThat(e.getMessage()).as(text).startsWith(file.toString()).hasLineCount(1);
        continue;
      }
      accepted++;
      assertThat(topology.ports().filter(port -> port.peer() != null))
          .as(text)
          .allMatch(port -> topology.peerOf(port).peer().equals(port.id()));
      StringBuilder written = new StringBuilder();
      TopologyFile.write(topology, written);
      assertThat(TopologyFile.read(Files.writeString(file, written)).ports())
          .as(text)
          .containsExactlyInAnyOrderElementsOf(topology.ports().toList());
      assertThat(new Simulator(topology).list()).as(text).hasSize(1);
    }
    assertThat(accepted).isBetween(200, 1300);
  }

  @Test
  void aDamagedLineOfOpenSmsLogIsSkippedOrGivesATrapThatCouldBeReal() {
    Random random = new Random(3);
    String sample =
        "Mar 02 09:00:00 123456 [7F00A6C0] 0x01 -> log_trap_info: Received Generic Notice type:1"
            + " num:130 (Excessive Buffer Overrun Threshold reached) Producer:2 (Switch)"
            + " from LID:12 Port 7 TID:0x0000000000000009";
    int traps = 0;
    for (int round = 0; round < 20_000; round++) {
      String line = damage(sample, random);
      if (OpenSmLine.parse(line).orElse(null) instanceof OpenSmLine.Trap trap) {
        traps++;
        Lid lid = trap.notice().lid();
        assertThat(lid == null || (lid.value() >= 1 && lid.value() <= 0xBFFF)).as(line).isTrue();
        assertThat(line).contains(Integer.toString(trap.notice().number()));
      }
    }
    assertThat(traps).isBetween(1000, 19_000);
  }

  @Test
  void aDamagedNameMapOrThresholdsFileIsRefusedOrRead() throws Exception {
    Random random = new Random(2);
    Path file = folder.resolve("damaged");
    int refused = 0;
    for (int round = 0; round < 1000; round++) {
      try {
        if (round % 2 == 0) {
          Files.writeString(
              file, damage("# racks\n0x0002c90300001234 \"leaf01\"\n0x12 spine # new\n", random));
          assertThat(NodeNameMap.read(file).values()).noneMatch(String::isBlank);
        } else {
          Files.writeString(
              file, damage("# limits\nSymbolErrorCounter=10\nPortXmitWait=0x1000\n", random));
          assertThat(ErrorThresholdsFile.read(file).values()).allMatch(value -> value >= 0);
        }
      } catch (FormatException e) {
        assertThat(e.getMessage()).startsWith(file + ", line ").hasLineCount(1);
        refused++;
      }
    }
    assertThat(refused).isBetween(100, 900);
  }
}
