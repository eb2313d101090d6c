package io.fabricbeans.infiniband.umad;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.jna.Memory;
import com.sun.jna.NativeLibrary;
import com.sun.jna.NativeLong;
import io.fabricbeans.infiniband.transport.HostPort;
import io.fabricbeans.model.FabricException;
import io.fabricbeans.testbed.Child;
import io.fabricbeans.testbed.DebianPackages;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds our pairing of XDR's devices against that of rdma-core 65, on a made-up sysfs. */
class SmiPairingTest {
  private static final Path LIBRARY =
      DebianPackages.cache().resolve("rdma-core/lib/libibumad.so.3");

  /** A {@code struct umad_ca_pair} has the SMI device's name and port, and then the other's. */
  private static final int HALF_OF_A_PAIR = Libibumad.NAME_SIZE + Integer.BYTES;

  private static final int MOST_PAIRS = 32;

  @TempDir Path folder;

  /** Runs where the made-up sysfs is mounted, and prints both pairings. */
  public static void main(String[] arguments) throws FabricException {
    UmadPorts ports = new UmadPorts(arguments[0]);
    for (HostPort port : ports.list()) {
      List<HostPort> planes = ports.planesOf(port);
      if (!planes.isEmpty()) {
        System.out.println("ours " + port.device() + "=" + planes.get(0).device());
        System.out.println("planes " + port.device() + "=" + planes.size());
      }
    }
    try (Memory pairs = new Memory(2L * HALF_OF_A_PAIR * MOST_PAIRS)) {
      pairs.clear();
      int count =
          NativeLibrary.getInstance(arguments[0])
              .getFunction("umad_get_smi_gsi_pairs")
              .invokeInt(new Object[] {pairs, new NativeLong(MOST_PAIRS)});
      for (long at = 0; at < 2L * HALF_OF_A_PAIR * count; at += 2 * HALF_OF_A_PAIR) {
        String smi = pairs.getString(at);
        String general = pairs.getString(at + HALF_OF_A_PAIR);
        if (!smi.isEmpty() && !general.isEmpty() && !smi.equals(general)) {
          System.out.println("theirs " + general + "=" + smi);
        }
      }
    }
  }

  private void device(String name, int guid, boolean sendsSmps, int ports) throws IOException {
    String id = "02fb:0000:0000:%04x".formatted(guid);
    Path device = folder.resolve("class/infiniband").resolve(name);
    write(
        device,
        Map.of(
            "node_type", "1: CA", "node_guid", id, "sys_image_guid", id, "fw_ver", "40.45.1020"));
    for (int port = 1; port <= ports; port++) {
      Path own = device.resolve("ports/" + port);
      write(
          own,
          Map.of(
              "lid",
              "0x11",
              "lid_mask_count",
              "0",
              "sm_lid",
              "0x1",
              "sm_sl",
              "0",
              "link_layer",
              "InfiniBand"));
      write(
          own,
          Map.of(
              "state",
              "4: ACTIVE",
              "phys_state",
              "5: LinkUp",
              "rate",
              "800 Gb/sec (4X XDR)",
              "cap_mask",
              sendsSmps ? "0xa751e848" : "0xa751ec48",
              "gids/0",
              "fe80:0000:0000:0000:" + id,
              "pkeys/0",
              "0xffff"));
    }
  }

  private static void write(Path folder, Map<String, String> files) throws IOException {
    for (Map.Entry<String, String> each : files.entrySet()) {
      Path file = folder.resolve(each.getKey());
      Files.createDirectories(file.getParent());
      Files.writeString(file, each.getValue() + "\n");
    }
  }

  @Test
  void eachSmiDeviceGoesWithTheAdapterOfItsGuid() throws Exception {
    assumeTrue(Files.exists(LIBRARY), "rdma-core 65 is not in the cache");
    assumeTrue(
        new ProcessBuilder("sh", "-c", "unshare -rm true").start().waitFor() == 0,
        "this machine allows no mount namespace");
    device("mlx5_0", 0x10, false, 1);
    device("mlx5_1", 0x20, false, 1);
    device("smi0", 0x20, true, 4);
    device("a_smi", 0x10, true, 4);
    device("mlx5_2", 0x30, false, 1);
    device("mlx5_3", 0x40, true, 1);
    device("mlx5_4", 0x50, false, 1);
    device("smi4", 0x50, true, 2);

    // The made-up sysfs has no infiniband_mad class, so no port can be opened.
    ProcessBuilder command =
        new ProcessBuilder(
            "unshare",
            "-rm",
            "sh",
            "-ec",
            "mount --bind \"$0\" /sys/class; exec \"$@\"",
            folder.resolve("class").toString(),
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-cp",
            System.getProperty("java.class.path"),
            SmiPairingTest.class.getName(),
            LIBRARY.toString());
    try (Child child = new Child(command, folder.resolve("out"))) {
      assertThat(child.awaitExit()).as(child.output()).isZero();
      assertThat(lines(child.output(), "ours "))
          .containsExactlyInAnyOrderElementsOf(lines(child.output(), "theirs "))
          .containsExactlyInAnyOrder("mlx5_0=a_smi", "mlx5_1=smi0", "mlx5_4=smi4");
      assertThat(lines(child.output(), "planes "))
          .containsExactlyInAnyOrder("mlx5_0=4", "mlx5_1=4", "mlx5_4=2");
    }
  }

  private static List<String> lines(String output, String prefix) {
    return output
        .lines()
        .filter(line -> line.startsWith(prefix))
        .map(line -> line.substring(prefix.length()))
        .toList();
  }
}
