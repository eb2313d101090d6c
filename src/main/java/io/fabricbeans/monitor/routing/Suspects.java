package io.fabricbeans.monitor.routing;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.LinearTable;
import io.fabricbeans.model.RoutingTables;
import io.fabricbeans.model.SwitchTables;
import io.fabricbeans.model.TableQuery;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Which parts of faulty tables have read the same twice, and so are not just half written. */
final class Suspects {
  private final Set<Guid> switches = new HashSet<>();
  private final Set<TableQuery.Entry> entries = new HashSet<>();
  private final Set<Guid> multicast = new HashSet<>();

  void believe(TableQuery parts) {
    switches.addAll(parts.switches());
    entries.addAll(parts.entries());
    multicast.addAll(parts.multicast());
  }

  /** Believes those of the parts that are alike in both readings. */
  void believeUnchanged(TableQuery parts, RoutingTables first, RoutingTables second) {
    believe(
        select(
            parts,
            guid -> alike(guid, first, second, SwitchTables::linear),
            entry ->
                alike(entry.node(), first, second, tables -> blockOf(tables.linear(), entry.lid())),
            guid -> alike(guid, first, second, SwitchTables::multicast)));
  }

  /** Those of the parts that are not believed yet. */
  TableQuery doubted(TableQuery parts) {
    return select(
        parts,
        guid -> !switches.contains(guid),
        entry -> !entries.contains(entry),
        guid -> !multicast.contains(guid));
  }

  private static TableQuery select(
      TableQuery parts,
      Predicate<Guid> whole,
      Predicate<TableQuery.Entry> entry,
      Predicate<Guid> groups) {
    return new TableQuery(
        parts.switches().stream().filter(whole).collect(Collectors.toSet()),
        parts.entries().stream().filter(entry).collect(Collectors.toSet()),
        parts.multicast().stream().filter(groups).collect(Collectors.toSet()),
        Set.of(),
        Set.of(),
        Set.of());
  }

  private static boolean alike(
      Guid guid,
      RoutingTables first,
      RoutingTables second,
      Function<SwitchTables, @Nullable Object> part) {
    SwitchTables one = first.switches().get(guid);
    SwitchTables other = second.switches().get(guid);
    return one != null && other != null && Objects.equals(part.apply(one), part.apply(other));
  }

  private static List<Integer> blockOf(LinearTable table, int lid) {
    int first = lid - lid % LinearTable.BLOCK_SIZE;
    return IntStream.range(first, first + LinearTable.BLOCK_SIZE).mapToObj(table::port).toList();
  }
}
