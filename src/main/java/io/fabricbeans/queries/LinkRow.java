package io.fabricbeans.queries;

import io.fabricbeans.health.Situation;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import io.fabricbeans.queries.gauges.FabricPort;
import io.fabricbeans.queries.gauges.PortGauges;
import io.fabricbeans.queries.past.Gaps;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.baseline.Selection;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A cable, from its switch's end.
 *
 * @param state Active, Init or Armed; Down; Moved if an end is cabled elsewhere; or Unreachable if
 *     neither end can be seen
 * @param loadPercent of the busier direction
 * @param since the last change, or when the watch began, in ISO 8601, UTC
 */
public record LinkRow(
    String port,
    String peer,
    String state,
    boolean down,
    boolean slow,
    @Nullable String rate,
    @Nullable String expectedRate,
    @Nullable Double loadPercent,
    String since) {
  /**
   * Worst first. With {@code down} or {@code slow}, only such cables.
   *
   * @param clockOffset what takes the situation's times to the wall clock's
   */
  public static List<LinkRow> of(
      Situation situation, Duration clockOffset, String target, boolean down, boolean slow) {
    Shown.trusted(situation);
    Inventory inventory = situation.snapshot().inventory();
    Selection selection = Shown.select(situation.snapshot(), target);
    Stream<LinkRow> rows =
        inventory
            .presentCablesOf(selection)
            .map(link -> of(situation, link, selection, clockOffset))
            .filter(row -> (!down && !slow) || (down && row.down) || (slow && row.slow));
    return Text.sorted(rows, LinkRow::port).stream()
        .sorted(Comparator.comparing(LinkRow::down).thenComparing(LinkRow::slow).reversed())
        .toList();
  }

  private static LinkRow of(
      Situation situation, Link link, Selection selection, Duration clockOffset) {
    Inventory inventory = situation.snapshot().inventory();
    List<PortId> ends =
        link.ends()
            .sorted(
                Comparator.comparing((PortId end) -> !inventory.isSwitch(end.node()))
                    .thenComparing(end -> !selection.covers(end))
                    .thenComparing(inventory.names()::show))
            .toList();
    Port seen =
        ends.stream()
            .flatMap(end -> Stream.ofNullable(inventory.topology().port(end)))
            .findFirst()
            .orElse(null);
    boolean joined =
        seen != null && seen.peer() != null && link.equals(inventory.linkAt(seen.id()));
    LinkRate expected =
        ends.stream()
            .flatMap(end -> Stream.ofNullable(inventory.expectedRate(end)))
            .findFirst()
            .orElse(null);
    boolean moved =
        ends.stream()
            .map(inventory.topology()::port)
            .anyMatch(port -> port != null && port.peer() != null && !ends.contains(port.peer()));
    return new LinkRow(
        inventory.names().show(ends.get(0)),
        inventory.names().show(ends.get(1)),
        seen == null
            ? "Unreachable"
            : joined ? seen.link().state().toString() : moved ? "Moved" : "Down",
        seen == null || !joined || !seen.link().active(),
        seen != null && joined && inventory.degraded(seen),
        seen != null && joined ? Objects.toString(seen.link().rate(), null) : null,
        Objects.toString(expected, null),
        ends.stream()
            .flatMap(
                end ->
                    Stream.ofNullable(
                        PortGauges.XMIT_UTILIZATION.read(new FabricPort(situation, end))))
            .max(Comparator.naturalOrder())
            .orElse(null),
        Gaps.iso(situation.snapshot().since(link).plus(clockOffset)));
  }
}
