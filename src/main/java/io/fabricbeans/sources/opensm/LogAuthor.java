package io.fabricbeans.sources.opensm;

import io.fabricbeans.formats.OpenSmLine;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Management;
import io.fabricbeans.model.SubnetManager;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Works out which manager writes the log, and so which fabric it speaks of. OpenSM names its port
 * only as it starts, and rotation takes that line away, so weaker evidence has to stand in.
 */
final class LogAuthor {
  private final Predicate<Guid> ofThisHost;
  private final List<Supplier<Management>> fabrics = new ArrayList<>();
  private OpenSmLine.@Nullable Role role;

  /** The port according to the log, or else to the user. */
  private @Nullable Guid stated;

  /** A master that has not exited, in whose log another OpenSM has started. */
  private record Incumbent(@Nullable Guid port) {}

  private @Nullable Incumbent incumbent;

  /** Who was master when the log last showed a master's work. */
  private @Nullable Guid seenAtWork;

  /** A manager that dies drops out of its fabric's list, but its log is still that fabric's. */
  private @Nullable Supplier<Management> home;

  LogAuthor(@Nullable Guid port, Predicate<Guid> ofThisHost) {
    this.stated = port;
    this.ofThisHost = ofThisHost;
  }

  synchronized void add(Supplier<Management> fabric) {
    fabrics.add(fabric);
  }

  /** Takes in a line, old or new. */
  synchronized void learn(OpenSmLine line) {
    if (line == OpenSmLine.Role.STARTED && incumbent == null && role == OpenSmLine.Role.MASTER) {
      incumbent = new Incumbent(stated);
    }
    if (line == OpenSmLine.Role.EXITED && incumbent != null) {
      // It is the newcomer that gave up, as it does when it cannot bind.
      stated = incumbent.port();
      home = null;
      role = OpenSmLine.Role.MASTER;
      incumbent = null;
    } else if (line instanceof OpenSmLine.Role next) {
      role = next;
      incumbent = next == OpenSmLine.Role.MASTER ? null : incumbent;
    } else if (line instanceof OpenSmLine.Bound bound && !bound.port().equals(stated)) {
      stated = bound.port();
      home = null;
    }
  }

  /** Takes in that the writer has just done what masters do. */
  synchronized void sawMasterAtWork() {
    // A log that two managers share may have told of the other's exit.
    role = role == OpenSmLine.Role.EXITED ? OpenSmLine.Role.MASTER : role;
    if (stated == null && fabrics.size() == 1) {
      masters(fabrics.get(0)).findFirst().ifPresent(master -> seenAtWork = master);
    }
  }

  /** Whether the log's traps are this fabric's. A LID from another would blame the wrong port. */
  synchronized boolean speaksOf(Supplier<Management> fabric) {
    if (home() != null) {
      return fabric.equals(home);
    }
    return fabrics.size() == 1 && (stated == null || fabric.get().masters().isEmpty());
  }

  /** A log that belongs nowhere concerns every fabric, so that somebody hears of it. */
  synchronized boolean concerns(Supplier<Management> fabric) {
    return home() == null || fabric.equals(home);
  }

  /** Why this is not the log of the fabric's master, or null if it is. */
  synchronized @Nullable String doubt(Supplier<Management> fabric) {
    List<Guid> masters = masters(fabric).toList();
    if (masters.isEmpty()) {
      return "the fabric has no master";
    }
    String master = "the master is at port " + masters.get(0);
    if (incumbent != null && incumbent.port() != null && masters.contains(incumbent.port())) {
      return null;
    }
    if (role == OpenSmLine.Role.EXITED) {
      return "the OpenSM that wrote it has exited, and " + master;
    }
    if (role != null && role != OpenSmLine.Role.MASTER) {
      return "the OpenSM that writes it is not the master, and gets no traps; " + master;
    }
    Guid port = port();
    if (port == null) {
      return "nothing in it shows whose log it is, and "
          + master
          + "; give its OpenSM's port GUID in fabricbeans.traps.opensm-port";
    }
    return masters.contains(port)
        ? null
        : "it is from the OpenSM at port " + port + ", but " + master;
  }

  private @Nullable Guid port() {
    if (stated != null) {
      return stated;
    }
    List<Guid> local = fabrics.stream().flatMap(LogAuthor::masters).filter(ofThisHost).toList();
    return local.size() == 1 ? local.get(0) : seenAtWork;
  }

  private @Nullable Supplier<Management> home() {
    Guid port = port();
    for (Supplier<Management> fabric : fabrics) {
      if (fabric.get().managers().stream().anyMatch(each -> each.portGuid().equals(port))) {
        home = fabric;
        return home;
      }
    }
    // A guess is not worth keeping once its grounds are gone.
    if (stated == null) {
      home = null;
    }
    return home;
  }

  private static Stream<Guid> masters(Supplier<Management> fabric) {
    return fabric.get().masters().stream().map(SubnetManager::portGuid);
  }
}
