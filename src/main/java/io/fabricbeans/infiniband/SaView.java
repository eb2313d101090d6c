package io.fabricbeans.infiniband;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Lid;
import io.fabricbeans.model.LinkStatus;
import io.fabricbeans.model.PortId;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Our copy of the subnet administrator's tables. Only a whole answer changes it. */
final class SaView {
  /** Beyond so many LIDs, single queries are harder on it than its whole tables. */
  private static final int MOST_SINGLE_QUERIES = 500;

  /** A change is told before the manager has swept, so the node is asked about in so many polls. */
  private static final int SECOND_LOOKS = 2;

  /** A trap may be lost, so the switches take turns at having their cables compared. */
  private static final int SWITCHES_A_POLL = 250;

  private final SaTables tables;
  private final Map<Integer, Integer> looksOwed = new HashMap<>();

  /** The ports that have gone, and to which no cable in the view led. */
  private final Set<Guid> lostUncabled = new LinkedHashSet<>();

  private Map<Integer, SaEntry> entries = new LinkedHashMap<>();
  private boolean changed;
  private int turn;

  SaView(SaTables tables) {
    this.tables = tables;
  }

  SaTables tables() {
    return tables;
  }

  @Nullable SaEntry at(int lid) {
    return entries.get(lid);
  }

  void readAll() throws FabricException, SaTables.NoAnswer {
    Map<Integer, SaEntry> next = tables.all();
    // The manager may have swept between two of the tables.
    List<Integer> torn =
        next.keySet().stream()
            .filter(
                lid ->
                    requireNonNull(next.get(lid)).links().isEmpty()
                        || disagreeing(next, lid).findAny().isPresent())
            .toList();
    if (torn.size() <= MOST_SINGLE_QUERIES) {
      follow(next, torn);
    }
    adopt(next);
  }

  /** Has these LIDs read again, now and in the next polls. */
  void doubt(Collection<Integer> lids) {
    lids.forEach(lid -> looksOwed.put(lid, SECOND_LOOKS));
  }

  /** The LIDs that a poll has to read: for a second look, as being back, or as recabled. */
  Set<Integer> takeSecondLooks() throws FabricException, SaTables.NoAnswer {
    Set<Integer> lids = new HashSet<>(looksOwed.keySet());
    for (Guid port : lostUncabled.stream().limit(MOST_SINGLE_QUERIES).toList()) {
      lids.addAll(tables.lidsOf(port));
    }
    List<Integer> switches =
        entries.keySet().stream()
            .filter(lid -> requireNonNull(entries.get(lid)).identity().home().isNode())
            .toList();
    for (int n = 0; n < Math.min(switches.size(), SWITCHES_A_POLL); n++) {
      turn = (turn + 1) % switches.size();
      int lid = switches.get(turn);
      if (!lids.contains(lid)
          && !tables.cablesAt(lid).equals(requireNonNull(entries.get(lid)).cables())) {
        lids.add(lid);
      }
    }
    looksOwed.replaceAll((lid, looks) -> looks - 1);
    looksOwed.values().removeIf(looks -> looks == 0);
    return lids;
  }

  /** Reads these LIDs, and whatever their cables show to have changed too. */
  void reread(Collection<Integer> lids) throws FabricException, SaTables.NoAnswer {
    if (lids.isEmpty()) {
      return;
    }
    Map<Integer, SaEntry> next = new LinkedHashMap<>(entries);
    if (lids.size() <= MOST_SINGLE_QUERIES && follow(next, lids)) {
      adopt(next);
    } else {
      readAll();
    }
  }

  /** False if there is too much to follow. */
  private boolean follow(Map<Integer, SaEntry> next, Collection<Integer> start)
      throws FabricException, SaTables.NoAnswer {
    Set<Integer> met = new HashSet<>(start);
    Deque<Integer> queue = new ArrayDeque<>(met);
    while (!queue.isEmpty() && met.size() <= MOST_SINGLE_QUERIES) {
      int lid = queue.remove();
      SaEntry now = tables.at(lid);
      SaEntry before = now == null ? next.remove(lid) : next.put(lid, now);
      if (now != null
          && (before == null || !before.identity().home().equals(now.identity().home()))) {
        // It may have had another LID.
        next.keySet().stream()
            .filter(
                other ->
                    requireNonNull(next.get(other)).identity().home().equals(now.identity().home()))
            .filter(met::add)
            .forEach(queue::add);
      }
      Stream.concat(left(before, now), disagreeing(next, lid)).filter(met::add).forEach(queue::add);
    }
    return queue.isEmpty();
  }

  /** The far ends of the cables that have gone, or whose link has changed. */
  private static Stream<Integer> left(@Nullable SaEntry before, @Nullable SaEntry now) {
    return before == null
        ? Stream.empty()
        : before.cables().entrySet().stream()
            .filter(
                cable ->
                    now == null
                        || !cable.getValue().equals(now.cables().get(cable.getKey()))
                        || !Objects.equals(
                            before.links().get(cable.getKey()), now.links().get(cable.getKey())))
            .map(cable -> cable.getValue().lid());
  }

  /** The far ends of a LID's cables that do not point back at it. */
  private static Stream<Integer> disagreeing(Map<Integer, SaEntry> all, int lid) {
    return Stream.ofNullable(all.get(lid))
        .flatMap(entry -> entry.cables().entrySet().stream())
        .filter(cable -> !pointsBack(all, lid, cable.getKey(), cable.getValue()))
        .map(cable -> cable.getValue().lid());
  }

  private static boolean pointsBack(Map<Integer, SaEntry> all, int lid, int port, SaEntry.Far far) {
    SaEntry other = all.get(far.lid());
    return other != null && new SaEntry.Far(lid, port).equals(other.cables().get(far.port()));
  }

  private void adopt(Map<Integer, SaEntry> next) {
    if (!next.equals(entries)) {
      entries.values().stream()
          .filter(entry -> entry.cables().isEmpty())
          .forEach(entry -> lostUncabled.add(entry.identity().portGuid()));
      next.values().forEach(entry -> lostUncabled.remove(entry.identity().portGuid()));
      entries = next;
      changed = true;
    }
  }

  /** Makes the map show this view, if that has changed. */
  void showIn(FabricMap map, @Nullable Lid own) {
    if (!changed) {
      return;
    }
    changed = false;
    Map<Integer, Endpoint> endpoints = new LinkedHashMap<>();
    Set<PortId> homes = new HashSet<>();
    entries.forEach(
        (lid, entry) -> {
          if (homes.add(entry.identity().home())) {
            endpoints.put(lid, place(map, entry));
          }
        });
    endpoints.values().removeIf(endpoint -> endpoint.node.forgotten);
    endpoints.forEach(
        (lid, endpoint) -> {
          SaEntry entry = requireNonNull(entries.get(lid));
          for (MappedPort port : endpoint.ports) {
            SaEntry.Far far = entry.cables().get(port.id.number());
            Endpoint other = far == null ? null : endpoints.get(far.lid());
            boolean joined =
                far != null
                    && other != null
                    && port.link.up()
                    && pointsBack(entries, lid, port.id.number(), far)
                    && requireNonNull(entries.get(far.lid())).up(far.port());
            port.peer = joined ? requireNonNull(other).port(requireNonNull(far).port()) : null;
            port.unresponsive = false;
          }
        });
    map.reachExactly(
        List.copyOf(endpoints.values()), own == null ? null : endpoints.get(own.value()));
  }

  private static Endpoint place(FabricMap map, SaEntry entry) {
    Endpoint endpoint = map.meet(entry.identity()).meet(entry.identity());
    endpoint.node.hardware = entry.identity().hardware();
    endpoint.node.describe(entry.description());
    if (endpoint.readdress(entry.address())) {
      map.noteLidMoved();
    }
    for (MappedPort port : endpoint.ports) {
      LinkStatus link = entry.links().getOrDefault(port.id.number(), MappedPort.UNREAD);
      if (!link.equals(port.link)) {
        port.link = link;
        port.sampled = false;
        endpoint.pathBackoff = null;
      }
    }
    return endpoint;
  }
}
