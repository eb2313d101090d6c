package io.fabricbeans.sources.local;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A made-up sysfs in a folder. */
public final class SysfsTree {
  private final Path root;
  private final List<String> devices = new ArrayList<>();

  public SysfsTree(Path root) {
    this.root = root;
  }

  public Path root() {
    return root;
  }

  /** Adds port 1 of a device, Active, with clean counters and GUIDs of its own. */
  public SysfsTree add(String device, String linkLayer, String rate) {
    String guid = "0002:c903:%04x:00a".formatted(devices.size());
    devices.add(device);
    write(device + "/fw_ver", "1.2.3");
    write(device + "/node_guid", guid + "0");
    Map.of(
            "link_layer",
            linkLayer,
            "rate",
            rate,
            "state",
            "4: ACTIVE",
            "phys_state",
            "5: LinkUp",
            "lid",
            "0x1f",
            "lid_mask_count",
            "0",
            "gids/0",
            "fe80:0000:0000:0000:" + guid + "1",
            "hw_counters/out_of_buffer",
            "3",
            "hw_counters/lifespan",
            "10")
        .forEach((file, text) -> set(device, file, text));
    Stream.of(
            "symbol_error",
            "link_downed",
            "port_rcv_errors",
            "local_link_integrity_errors",
            "port_xmit_data",
            "port_rcv_data")
        .forEach(file -> set(device, "counters/" + file, "0"));
    return this;
  }

  /** Writes a file of port 1, all at once as the kernel would show it. */
  public void set(String device, String file, String text) {
    write(device + "/ports/1/" + file, text);
  }

  public Path path(String below) {
    return root.resolve("class/infiniband").resolve(below);
  }

  void write(String below, String text) {
    try {
      Files.createDirectories(path(below).getParent());
      Files.move(
          Files.writeString(root.resolve("next"), text + "\n"),
          path(below),
          StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
