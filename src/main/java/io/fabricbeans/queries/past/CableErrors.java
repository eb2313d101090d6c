package io.fabricbeans.queries.past;

import io.fabricbeans.model.Link;
import io.fabricbeans.model.Text;
import io.fabricbeans.model.TimeSpan;
import io.fabricbeans.state.history.Cabling;
import io.fabricbeans.state.history.ErrorIncrease;
import io.fabricbeans.state.history.PastCable;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * What both ends of one cable counted.
 *
 * @param link the port to itself if it is not known to have had a cable
 * @param increases largest first
 */
public record CableErrors(Link link, List<ErrorIncrease> increases) {
  /** Worst first. */
  public static List<CableErrors> of(Cabling cabling, List<ErrorIncrease> all) {
    return all.stream()
        .sorted(
            Comparator.comparing(ErrorIncrease::amount)
                .reversed()
                .thenComparing(ErrorIncrease::port))
        .collect(
            Collectors.groupingBy(
                each ->
                    Optional.ofNullable(cabling.of(each))
                        .map(PastCable::link)
                        .orElseGet(() -> new Link(each.port(), each.port())),
                LinkedHashMap::new,
                Collectors.toList()))
        .entrySet()
        .stream()
        .map(each -> new CableErrors(each.getKey(), each.getValue()))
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

  public String name(Cabling cabling) {
    return link.first().equals(link.second()) ? cabling.show(link.first()) : cabling.show(link);
  }

  String text(Cabling cabling) {
    return name(cabling)
        + ": "
        + Text.some(
            increases,
            each ->
                each.counter().label() + " +" + each.amount() + " at " + cabling.show(each.port()));
  }
}
