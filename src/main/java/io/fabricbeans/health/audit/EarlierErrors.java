package io.fabricbeans.health.audit;

import io.fabricbeans.model.Counter;
import io.fabricbeans.model.CounterSample;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A large error count that a port held when it was first read. No other check judges it, since
 * nobody knows when it grew.
 */
public record EarlierErrors(PortId port, Counter counter, long count) {
  /** Reboots and routing changes fill the other counters on sound cables. */
  private static final Map<Counter, Integer> LARGE =
      new EnumMap<>(
          Map.of(
              Counter.SYMBOL_ERRORS, 10_000,
              Counter.RCV_ERRORS, 1_000,
              Counter.LINK_ERROR_RECOVERY, 100,
              Counter.EXCESSIVE_BUFFER_OVERRUNS, 10,
              Counter.UNCORRECTABLE_ERRORS, 10));

  /** What is large in a port's first reading. */
  public static Stream<EarlierErrors> in(PortId port, CounterSample first) {
    return LARGE.entrySet().stream()
        .filter(
            limit -> first.has(limit.getKey()) && first.count(limit.getKey()) >= limit.getValue())
        .map(limit -> new EarlierErrors(port, limit.getKey(), first.count(limit.getKey())));
  }

  /** One for each cable. */
  public static List<AuditFinding> findings(Collection<EarlierErrors> all, Shape shape) {
    Naming names = shape.names();
    return all.stream()
        .filter(
            each ->
                Optional.ofNullable(shape.topology().port(each.port)).map(Port::peer).isPresent())
        .sorted(Comparator.comparing(EarlierErrors::port).thenComparing(EarlierErrors::counter))
        .collect(Collectors.groupingBy(each -> new Link(each.port, shape.far(each.port))))
        .entrySet()
        .stream()
        .map(
            cable ->
                new AuditFinding(
                    AuditFinding.Kind.HISTORY,
                    names.show(cable.getKey())
                        + " had errors before it was watched: "
                        + Text.some(
                            cable.getValue(),
                            each ->
                                each.counter.label()
                                    + " "
                                    + each.count
                                    + " at "
                                    + names.show(each.port)),
                    List.of(cable.getKey().ends().toList())))
        .toList();
  }
}
