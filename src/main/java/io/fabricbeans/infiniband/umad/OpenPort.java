package io.fabricbeans.infiniband.umad;

import static java.util.Objects.requireNonNull;

import com.sun.jna.Memory;
import com.sun.jna.Native;
import com.sun.jna.NativeLong;
import io.fabricbeans.infiniband.mad.DirectedRoute;
import io.fabricbeans.infiniband.mad.Mad;
import io.fabricbeans.infiniband.mad.MadClass;
import io.fabricbeans.infiniband.mad.PortInfo;
import io.fabricbeans.infiniband.transport.HostPort;
import io.fabricbeans.model.FabricException;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A port's device file, one more for each plane where SMPs have a device of their own, and the
 * agents on them.
 */
final class OpenPort implements AutoCloseable {
  private static final int METHOD_MASK_SIZE = 16;

  /** Every sweep needs these. Any other class is registered when it is first needed. */
  private static final List<MadClass> ESSENTIAL =
      List.of(
          MadClass.LID_ROUTED,
          MadClass.DIRECTED_ROUTE,
          MadClass.SUBNET_ADMINISTRATION,
          MadClass.PERFORMANCE);

  final int generalFile;

  /** For the SMPs of each plane. Without planes, it holds the general file. */
  private final NavigableMap<Integer, Integer> smpFiles;

  /** Why each of the other planes could not be opened. */
  final Map<Integer, String> closedPlanes;

  private final Libibumad umad;

  /** By file. A class that was refused has a negative number. */
  private final Map<Integer, Map<MadClass, Integer>> agents = new HashMap<>();

  private final Map<MadClass, Boolean> allowed = new EnumMap<>(MadClass.class);
  private int reportAgent = -1;

  private OpenPort(
      Libibumad umad,
      NavigableMap<Integer, Integer> smpFiles,
      Map<Integer, String> closedPlanes,
      int generalFile) {
    this.umad = umad;
    this.smpFiles = smpFiles;
    this.closedPlanes = closedPlanes;
    this.generalFile = generalFile;
  }

  /**
   * Opens a port, with its SMPs going through the ports of its {@code planes} if it has any. One
   * plane that opens is enough.
   */
  static OpenPort of(Libibumad umad, HostPort port, List<HostPort> planes) throws FabricException {
    int general = umad.umad_open_port(port.device(), port.number());
    if (general < 0) {
      throw new FabricException(cannotOpen(port, general));
    }
    NavigableMap<Integer, Integer> smp =
        new TreeMap<>(planes.isEmpty() ? Map.of(1, general) : Map.of());
    NavigableMap<Integer, String> closed = new TreeMap<>();
    for (HostPort plane : planes) {
      int file = umad.umad_open_smi_port(plane.device(), plane.number());
      if (file >= 0) {
        smp.put(plane.number(), file);
      } else {
        closed.put(plane.number(), cannotOpen(plane, file));
      }
    }
    if (smp.isEmpty()) {
      umad.umad_close_port(general);
      throw new FabricException(closed.firstEntry().getValue());
    }
    return new OpenPort(umad, smp, closed, general);
  }

  int planes() {
    return smpFiles.size() + closedPlanes.size();
  }

  /** Every file, once. */
  int[] files() {
    return IntStream.concat(
            smpFiles.values().stream().mapToInt(file -> file), IntStream.of(generalFile))
        .distinct()
        .toArray();
  }

  private static String cannotOpen(HostPort port, int result) {
    return "cannot open " + port.label() + ": " + whyNotOpened(-result, Native.getLastError());
  }

  /** The library returns EIO whatever kept it from opening the device file; errno says more. */
  static String whyNotOpened(int result, int errno) {
    if (result == Libibumad.EOPNOTSUPP || result == Libibumad.EINVAL) {
      return "the kernel offers no MAD device for it; run modprobe ib_umad";
    }
    return switch (errno) {
      case Libibumad.EACCES, Libibumad.EPERM ->
          "no permission on /dev/infiniband/umad*; give this user read and write access with a"
              + " udev rule, or run as root";
      case Libibumad.ENOENT ->
          "its /dev/infiniband/umad* file is missing; run modprobe ib_umad, or pass the device"
              + " into the container";
      default -> "libibumad gave error " + result + "; check the port with ibstat";
    };
  }

  /** Whether the port may send what every sweep needs. */
  boolean registerEssentials() {
    return ESSENTIAL.stream().allMatch(this::register);
  }

  /** Whether the port may send a class. */
  boolean register(MadClass madClass) {
    return allowed.computeIfAbsent(
        madClass,
        first ->
            (first.smp() ? smpFiles.values() : List.of(generalFile))
                .stream().allMatch(file -> agent(file, first) >= 0));
  }

  /** The class's agent on a file, or a negative number if the port may not send it. */
  int agent(int file, MadClass madClass) {
    Map<MadClass, Integer> own =
        agents.computeIfAbsent(file, first -> new EnumMap<>(MadClass.class));
    Integer known = own.get(madClass);
    return known != null
        ? known
        : own.computeIfAbsent(madClass, first -> register(file, first, null));
  }

  /** The kernel lets a directed route out only by the port that is its first hop. */
  int fileFor(Mad mad, MadClass madClass) {
    if (!madClass.smp()) {
      return generalFile;
    }
    int first = requireNonNull(smpFiles.get(smpFiles.firstKey()));
    if (smpFiles.size() == 1 || madClass != MadClass.DIRECTED_ROUTE) {
      return first;
    }
    DirectedRoute route = DirectedRoute.of(mad);
    int plane =
        route.hops() > 0
            ? route.port(0)
            : mad.carries(PortInfo.ATTRIBUTE) ? mad.get(Mad.MODIFIER) & 0xFF : 1;
    return smpFiles.getOrDefault(plane, first);
  }

  /** Reports get an agent of their own, so that a refusal leaves the one for queries in place. */
  boolean claimReports() {
    if (reportAgent < 0) {
      try (Memory methods = new Memory(METHOD_MASK_SIZE)) {
        methods.clear();
        methods.setNativeLong(0, new NativeLong(1L << Mad.REPORT));
        reportAgent = register(generalFile, MadClass.SUBNET_ADMINISTRATION, methods);
      }
    }
    return reportAgent >= 0;
  }

  private int register(int file, MadClass madClass, @Nullable Memory methodMask) {
    byte rmppVersion = (byte) (madClass == MadClass.SUBNET_ADMINISTRATION ? 1 : 0);
    return umad.umad_register(file, madClass.code(), madClass.version(), rmppVersion, methodMask);
  }

  /** The kernel frees a file's agents by itself. ibsim's client does not, and has just 32. */
  @Override
  public void close() {
    agents.forEach((file, own) -> own.values().forEach(agent -> unregister(file, agent)));
    unregister(generalFile, reportAgent);
    IntStream.of(files()).forEach(umad::umad_close_port);
  }

  private void unregister(int file, int agent) {
    if (agent >= 0) {
      umad.umad_unregister(file, agent);
    }
  }
}
