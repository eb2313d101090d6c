package io.fabricbeans.hindsight;

import io.fabricbeans.health.Inventory;
import io.fabricbeans.history.ErrorIncrease;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import io.fabricbeans.model.TimeSpan;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * What both ends of one cable counted.
 *
 * @param port one of its ends
 * @param increases largest first
 */
public record CableErrors(PortId port, List<ErrorIncrease> increases) {
  /** Worst first. */
  public static List<CableErrors> of(Inventory inventory, List<ErrorIncrease> all) {
    return all.stream()
        .sorted(
            Comparator.comparing(ErrorIncrease::amount)
                .reversed()
                .thenComparing(ErrorIncrease::port))
        .collect(
            Collectors.groupingBy(
                each ->
                    Optional.ofNullable(inventory.linkAt(each.port()))
                        .map(Link::first)
                        .orElse(each.port()),
                LinkedHashMap::new,
                Collectors.toList()))
        .values()
        .stream()
        .map(increases -> new CableErrors(increases.get(0).port(), increases))
        .sorted(Comparator.comparing(CableErrors::total).reversed())
        .toList();
  }

  public long total() {
    return increases.stream().mapToLong(ErrorIncrease::amount).sum();
  }

  TimeSpan span() {
    return new TimeSpan(
        increases.stream()
            .map(each -> each.span().from())
            .min(Comparator.naturalOrder())
            .orElseThrow(),
        increases.stream()
            .map(each -> each.span().to())
            .max(Comparator.naturalOrder())
            .orElseThrow());
  }

  String text(Inventory inventory) {
    return inventory.showCable(port)
        + ": "
        + Text.some(
            increases,
            each ->
                each.counter().label()
                    + " +"
                    + each.amount()
                    + " at "
                    + inventory.names().show(each.port()));
  }
}
