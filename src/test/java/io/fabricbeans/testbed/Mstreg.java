package io.fabricbeans.testbed;

import io.fabricbeans.infiniband.mad.Mad;
import io.fabricbeans.infiniband.mad.MadClass;
import io.fabricbeans.infiniband.sim.Simulator;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/** Debian 13's {@code mstreg}, which decodes registers by the vendor's own description of them. */
public final class Mstreg {
  private static final int CONFIGURATION_SPACE = 0x0050;
  private static final Pattern FIELD = Pattern.compile("(?m)^(\\S+) +\\| 0x(\\p{XDigit}+)");

  /** What the tool must find in a switch's configuration space before it asks for a register. */
  private static final Map<Integer, Integer> WORDS =
      Map.of(0xF0014, 0x257, 0x100000, 0x01110000, 0x110000, 0x20000000);

  private final Path root = DebianPackages.cache().resolve("mstflint");
  private final SimulatorBridge bridge;
  private final Path loader;
  private final List<String> launcher = new ArrayList<>();

  /** Skips the test where the tool cannot run, under CI too. */
  public Mstreg(SimulatorBridge bridge, Simulator simulator) throws IOException {
    this.bridge = bridge;
    skipUnless(
        Files.exists(root.resolve("usr/bin/mstreg")),
        "mstreg is not in " + root + ": bin/test fetches it from a mirror of Debian 13");
    skipUnless("root".equals(System.getProperty("user.name")), "mstreg insists on being root");
    try (Stream<Path> files = Files.walk(root.resolve("usr/lib"), 2)) {
      loader =
          files
              .filter(file -> file.getFileName().toString().startsWith("ld-linux"))
              .filter(file -> file.getParent().toString().endsWith("-linux-gnu"))
              .findFirst()
              .orElseThrow();
    }
    simulator.network().tamper(reply -> List.of(withConfigurationSpace(reply)));
  }

  /** Has it take keys from a directory. Its settings are in /etc, so it gets an /etc of its own. */
  public Mstreg withKeysFrom(Path directory) throws IOException, InterruptedException {
    skipUnless(
        new ProcessBuilder("/bin/sh", "-c", "unshare --mount true").start().waitFor() == 0,
        "mstreg needs a mount namespace to be given keys");
    // It reads only eight characters of the directory's name.
    Files.writeString(
        Files.createDirectories(directory.resolve("mft")).resolve("mft.conf"),
        "mkey_enable=yes\nvskey_enable=yes\nsm_config_dir=/etc/\n");
    launcher.addAll(
        List.of(
            "/usr/bin/env",
            "unshare",
            "--mount",
            "sh",
            "-c",
            "mount --bind \"$0\" /etc && exec \"$@\"",
            directory.toString()));
    return this;
  }

  private static void skipUnless(boolean condition, String reason) {
    if (!condition) {
      System.err.println("SKIPPED: " + reason);
      Assumptions.abort(reason);
    }
  }

  /** The daemon never asks for this, so the simulator itself refuses it. */
  private static Mad withConfigurationSpace(Mad reply) {
    if (reply.madClass() == MadClass.VENDOR && reply.get(Mad.ATTRIBUTE_ID) == CONFIGURATION_SPACE) {
      int modifier = reply.get(Mad.MODIFIER);
      int address = modifier >>> 24 << 16 | (modifier & 0xFFFF);
      ByteBuffer bytes = ByteBuffer.wrap(reply.set(Mad.STATUS, 0).bytes());
      for (int offset = 0; 32 + offset < Mad.SIZE; offset += 4) {
        bytes.putInt(32 + offset, WORDS.getOrDefault(address + offset, 0));
      }
    }
    return reply;
  }

  /** A register's fields by name. Of several with one name, the first is kept. */
  public Map<String, Long> read(int lid, String register, String indexes, String... options)
      throws IOException {
    List<String> arguments =
        new ArrayList<>(
            List.of(
                loader.toString(),
                "--library-path",
                loader.getParent() + ":" + bridge.environment().get("LD_LIBRARY_PATH"),
                root + "/usr/bin/mstreg",
                "-a",
                root + "/usr/share/mstflint/prm_dbs/switch/ext/register_access_table.adb",
                "-d",
                "lid-" + lid,
                "--reg_name",
                register,
                "--get"));
    if (!indexes.isEmpty()) {
      arguments.addAll(List.of("--indexes", indexes));
    }
    arguments.addAll(List.of(options));
    arguments.addAll(0, launcher);
    String program = arguments.remove(0);
    return FIELD
        .matcher(bridge.run(program, arguments.toArray(String[]::new)))
        .results()
        .collect(
            Collectors.toMap(
                field -> field.group(1),
                field -> Long.parseUnsignedLong(field.group(2), 16),
                (first, later) -> first));
  }
}
