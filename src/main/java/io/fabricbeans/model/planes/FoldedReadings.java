package io.fabricbeans.model.planes;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.BitErrors;
import io.fabricbeans.model.FecBlocks;
import io.fabricbeans.model.FecHistogram;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.LinearTable;
import io.fabricbeans.model.Management;
import io.fabricbeans.model.NodeReading;
import io.fabricbeans.model.PKeyTable;
import io.fabricbeans.model.Plane;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.PortReading;
import io.fabricbeans.model.Readings;
import io.fabricbeans.model.SubnetManager;
import io.fabricbeans.model.Survey;
import io.fabricbeans.model.SwitchTables;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Files what chips and planes have told under the switches and ports that people see. */
public final class FoldedReadings {
  private final PlaneFold fold;
  private final Chips chips;

  public FoldedReadings(PlaneFold fold) {
    this.fold = fold;
    this.chips = fold.chips();
  }

  /** Folds a survey of the raw topology. {@code counters} keeps its sums from survey to survey. */
  public Survey of(Survey raw, PlaneCounters counters) {
    return chips.isEmpty()
        ? raw
        : new Survey(
            fold.topology(),
            counters.fold(fold, raw.samples()),
            of(raw.management()),
            raw.mads(),
            raw.image(),
            wholes(raw.lossy()),
            raw.ticks());
  }

  private Set<Guid> wholes(Set<Guid> nodes) {
    return nodes.stream()
        .map(chips::whole)
        .filter(fold.topology().nodes()::containsKey)
        .collect(Collectors.toSet());
  }

  /** A manager on an adapter answers on every plane, and is one all the same. */
  private Management of(Management raw) {
    Map<List<?>, SubnetManager> managers = new LinkedHashMap<>();
    for (SubnetManager each : raw.managers()) {
      managers.merge(
          Arrays.asList(each.node(), each.lid()),
          new SubnetManager(
              each.portGuid(),
              chips.whole(each.node()),
              each.lid(),
              each.state(),
              each.priority(),
              each.activityCount()),
          (one, other) -> one.state() == SubnetManager.State.SILENT ? other : one);
    }
    return new Management(
        List.copyOf(managers.values()), raw.saLatency(), raw.copied(), raw.ipoib());
  }

  public Readings of(Readings raw) {
    return chips.isEmpty()
        ? raw
        : new Readings(
            joined(raw.nodes(), chips::whole, (guid, read) -> ofChips(read)),
            joined(raw.ports(), chips::whole, this::ofPlanes),
            raw.mads(),
            wholes(raw.reached()));
  }

  /** Each port's P_Keys, as its lowest plane has them. */
  public Map<PortId, PKeyTable> keys(Map<PortId, PKeyTable> raw) {
    return chips.isEmpty() ? raw : joined(raw, chips::whole, (port, read) -> read.get(0));
  }

  /** A switch has tables if each of its chips has. How multicast uses the planes is not known. */
  public Map<Guid, SwitchTables> tables(Map<Guid, SwitchTables> raw) {
    if (chips.isEmpty()) {
      return raw;
    }
    return joined(
        raw,
        chips::whole,
        (guid, read) -> {
          if (read.size() < chips.of(guid).size()) {
            return null;
          }
          Map<Integer, LinearTable> planes = new TreeMap<>();
          chips
              .of(guid)
              .forEach(
                  (plane, chip) ->
                      planes.put(plane, requireNonNull(raw.get(chip.guid())).linear()));
          SwitchTables first = read.get(0);
          return planes.isEmpty()
              ? first
              : new SwitchTables(planes.values().iterator().next(), null, first.adaptive(), planes);
        });
  }

  private static <K extends Comparable<K>, V> Map<K, V> joined(
      Map<K, V> raw, UnaryOperator<K> whole, BiFunction<K, List<V>, @Nullable V> join) {
    Map<K, List<V>> parts = new HashMap<>();
    new TreeMap<>(raw)
        .forEach(
            (key, value) ->
                parts.computeIfAbsent(whole.apply(key), unused -> new ArrayList<>()).add(value));
    Map<K, V> joined = new HashMap<>();
    parts.forEach(
        (key, values) ->
            Optional.ofNullable(join.apply(key, values))
                .ifPresent(value -> joined.put(key, value)));
    return joined;
  }

  /**
   * The chips share one chassis. It gets the highest temperature and the longest uptime among them.
   */
  private static NodeReading ofChips(List<NodeReading> read) {
    List<NodeReading> hottestFirst =
        read.stream()
            .sorted(
                Comparator.comparing(
                    NodeReading::temperatureCelsius,
                    Comparator.nullsLast(Comparator.reverseOrder())))
            .toList();
    return new NodeReading(
        read.get(0).takenAtMillis(),
        first(read, NodeReading::firmwareVersion),
        first(read, NodeReading::psid),
        first(read, NodeReading::serialNumber),
        first(read, NodeReading::partNumber),
        told(read, NodeReading::uptimeSeconds).stream().max(Long::compare).orElse(null),
        first(hottestFirst, NodeReading::temperatureCelsius),
        first(hottestFirst, NodeReading::warningCelsius),
        first(read, NodeReading::fans),
        first(read, NodeReading::supplies));
  }

  /** The planes share one module. Their counts are added up, but only if all have told theirs. */
  private PortReading ofPlanes(PortId whole, List<PortReading> read) {
    if (chips.of(whole.node()).isEmpty()
        || fold.parts(whole).stream().allMatch(port -> chips.plane(port.id()) == 0)) {
      return read.get(0);
    }
    return new PortReading(
        read.get(0).takenAtMillis(),
        first(read, PortReading::fecMode),
        sum(read, PortReading::bitErrors, FoldedReadings::plus),
        sum(read, PortReading::fecHistogram, FoldedReadings::plus),
        sum(
            read,
            PortReading::fecBlocks,
            (one, other) ->
                new FecBlocks(
                    one.corrected() + other.corrected(),
                    one.uncorrectable() + other.uncorrectable())),
        told(read, PortReading::errorDetails).stream().reduce(FoldedReadings::plus).orElse(null),
        first(read, PortReading::cable),
        first(read, PortReading::module),
        first(read, PortReading::diagnosis),
        first(read, PortReading::linkDownReason));
  }

  private static <R, V> List<V> told(List<R> read, Function<R, @Nullable V> part) {
    return read.stream().flatMap(each -> Stream.ofNullable(part.apply(each))).toList();
  }

  private static <R, V> @Nullable V first(List<R> read, Function<R, @Nullable V> part) {
    return told(read, part).stream().findFirst().orElse(null);
  }

  private static <V> @Nullable V sum(
      List<PortReading> read, Function<PortReading, @Nullable V> part, BinaryOperator<V> plus) {
    List<V> all = told(read, part);
    return all.size() < Plane.COUNT ? null : all.stream().reduce(plus).orElseThrow();
  }

  private static BitErrors plus(BitErrors one, BitErrors other) {
    boolean counted =
        one.effective() != BitErrors.NOT_COUNTED && other.effective() != BitErrors.NOT_COUNTED;
    return new BitErrors(
        Math.min(one.millisSinceClear(), other.millisSinceClear()),
        one.bits() + other.bits(),
        one.raw() + other.raw(),
        counted ? one.effective() + other.effective() : BitErrors.NOT_COUNTED,
        one.symbol() + other.symbol());
  }

  private static FecHistogram plus(FecHistogram one, FecHistogram other) {
    List<Long> ours = one.counts();
    List<Long> theirs = other.counts();
    return new FecHistogram(
        IntStream.range(0, Math.min(ours.size(), theirs.size()))
            .mapToLong(bin -> ours.get(bin) + theirs.get(bin))
            .toArray());
  }

  private static Map<String, Integer> plus(Map<String, Integer> one, Map<String, Integer> other) {
    Map<String, Integer> both = new HashMap<>(one);
    other.forEach((reason, count) -> both.merge(reason, count, Integer::sum));
    return both;
  }
}
