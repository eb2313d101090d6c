package io.fabricbeans.sources.local;

import io.fabricbeans.model.Address;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Lid;
import io.fabricbeans.model.LocalPort;
import io.fabricbeans.model.LocalReading;
import io.fabricbeans.model.PortFunction;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Technology;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The RDMA devices that the kernel lists. No file of an excluded device or port is ever opened. */
public final class Sysfs {
  private static final Pattern PORT_NUMBER = Pattern.compile("[1-9]\\d{0,2}");
  private static final Pattern LID = Pattern.compile("0[xX](\\p{XDigit}{1,6})");
  private static final Pattern LMC = Pattern.compile("[0-7]");

  /** A GID is a subnet's prefix and the port's GUID. */
  private static final Pattern GID = Pattern.compile("(?:\\p{XDigit}{4}:){4}(.*)");

  /** The LIDs of a port that has none. */
  private static final Set<Integer> UNASSIGNED = Set.of(0, 0xFFFF);

  /**
   * The board IDs of the ConnectX-7 that manages the NVSwitches of an HGX B200 and B300. Anyone may
   * read these, and only root the product data.
   */
  private static final Set<String> NVSWITCH_BOARDS = Set.of("MT_0000001121", "NVD0000000079");

  private final SysfsFolder devices;
  private final Exclusions exclusions;
  private final Map<String, PortFunction> functions = new ConcurrentHashMap<>();

  /** {@code root} is where sysfs is mounted. */
  public Sysfs(Path root, Exclusions exclusions) {
    this.devices = new SysfsFolder(root.resolve("class/infiniband"));
    this.exclusions = exclusions;
  }

  /** Every port, with its link as of now. None has a reason to be skipped yet. */
  public List<LocalPort> ports() {
    return devices.names().stream()
        .filter(device -> !exclusions.coverDevice(device))
        .flatMap(this::portsOf)
        .toList();
  }

  /** Empty for a port that is not here, or whose name has gone to another device since the scan. */
  Optional<LocalReading> read(LocalPort port, Instant now) {
    SysfsFolder folder = folder(port.device(), port.number());
    PortId id = port.id();
    if (!Files.isDirectory(folder.path())
        || (id != null
            && !nodeGuid(devices.folder(port.device())).orElse(id.node()).equals(id.node()))) {
      return Optional.empty();
    }
    SysfsCounters counters = new SysfsCounters(folder);
    return Optional.of(
        new LocalReading(
            lid(folder).orElse(null),
            lmc(folder).orElse(null),
            counters.sample(port.technology(), now),
            counters.unreadable(),
            SysfsCounters.ofDriver(folder)));
  }

  boolean excludes(String label) {
    return exclusions.coverPort(label);
  }

  Path location() {
    return devices.path();
  }

  private Stream<LocalPort> portsOf(String device) {
    List<Integer> numbers =
        devices.folder(device).folder("ports").names().stream()
            .filter(
                number -> PORT_NUMBER.matcher(number).matches() && !excludes(device + ":" + number))
            .map(Integer::valueOf)
            .toList();
    if (numbers.isEmpty()) {
      return Stream.empty();
    }
    PortFunction function =
        isSmi(device, numbers) ? PortFunction.SMI : function(devices.folder(device));
    return numbers.stream().map(number -> port(device, number, function));
  }

  /** Sysfs does not tell a device's type, but only planes of one port share a port GUID. */
  private boolean isSmi(String device, List<Integer> numbers) {
    List<Guid> guids =
        numbers.stream()
            .map(number -> folder(device, number))
            .filter(port -> technology(device, port) == Technology.INFINIBAND)
            .flatMap(port -> portGuid(port).stream())
            .toList();
    return Set.copyOf(guids).size() < guids.size();
  }

  private LocalPort port(String name, int number, PortFunction function) {
    SysfsFolder device = devices.folder(name);
    SysfsFolder port = folder(name, number);
    Technology technology = technology(name, port);
    Address address =
        technology == Technology.ETHERNET
            ? null
            : portGuid(port)
                .map(guid -> new Address(guid, lid(port).orElse(null), lmc(port).orElse(0), false))
                .orElse(null);
    return new LocalPort(
        name,
        number,
        technology,
        device.text("fw_ver").orElse(null),
        nodeGuid(device).map(guid -> new PortId(guid, number)).orElse(null),
        address,
        SysfsLink.read(port, technology),
        null,
        function);
  }

  private PortFunction function(SysfsFolder device) {
    SysfsFolder pci = device.folder("device");
    if (Files.exists(pci.path().resolve("physfn"), LinkOption.NOFOLLOW_LINKS)) {
      return PortFunction.VIRTUAL;
    }
    if (NVSWITCH_BOARDS.contains(device.text("board_id").orElse(""))) {
      return PortFunction.NVSWITCH_MANAGEMENT;
    }
    // The product data never changes, and reading it keeps the adapter busy for long.
    return functions.computeIfAbsent(
        device.path() + " " + device.text("node_guid").orElse(""),
        unused ->
            pci.text("vpd").orElse("").contains("SMDL=SW_MNG")
                ? PortFunction.NVSWITCH_MANAGEMENT
                : PortFunction.PHYSICAL);
  }

  private static Technology technology(String device, SysfsFolder port) {
    if (Technology.isOmniPathDevice(device)) {
      return Technology.OMNI_PATH;
    }
    String layer = port.text("link_layer").orElse("");
    return Stream.of(Technology.INFINIBAND, Technology.ETHERNET)
        .filter(each -> each.label().equalsIgnoreCase(layer))
        .findFirst()
        .orElse(Technology.UNTOLD);
  }

  private SysfsFolder folder(String device, int number) {
    return devices.folder(device).folder("ports/" + number);
  }

  private static Optional<Guid> nodeGuid(SysfsFolder device) {
    return device.text("node_guid").flatMap(Sysfs::guid);
  }

  private static Optional<Guid> portGuid(SysfsFolder port) {
    return port.matching("gids/0", GID).flatMap(gid -> guid(gid.group(1)));
  }

  private static Optional<Guid> guid(String text) {
    return Guid.parse(text).filter(guid -> guid.value() != 0);
  }

  private static Optional<Lid> lid(SysfsFolder port) {
    return port.matching("lid", LID)
        .map(lid -> Integer.parseInt(lid.group(1), 16))
        .filter(lid -> !UNASSIGNED.contains(lid))
        .map(Lid::new);
  }

  private static Optional<Integer> lmc(SysfsFolder port) {
    return port.matching("lid_mask_count", LMC).map(lmc -> Integer.parseInt(lmc.group()));
  }
}
