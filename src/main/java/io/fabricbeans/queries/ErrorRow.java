package io.fabricbeans.queries;

import io.fabricbeans.health.Situation;
import io.fabricbeans.model.TimeSpan;
import io.fabricbeans.queries.past.CableErrors;
import io.fabricbeans.queries.past.Gaps;
import io.fabricbeans.snapshot.baseline.Selection;
import io.fabricbeans.state.history.Cabling;
import io.fabricbeans.state.history.ErrorIncrease;
import io.fabricbeans.state.history.FabricHistory;
import io.fabricbeans.state.history.PastCable;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What one counter of one port gained in some time, resets or not.
 *
 * @param from the last reading before the first of them, in ISO 8601, UTC; null for a count of
 *     unknown age
 * @param to the reading that saw the last
 */
public record ErrorRow(
    String cable, String port, String counter, long count, @Nullable String from, String to) {
  /** Worst cable first. A port's cable counts with both its ends. */
  public static List<ErrorRow> of(
      Situation situation, FabricHistory history, String target, TimeSpan span) {
    Selection selection = Shown.select(situation.snapshot(), target);
    Cabling cabling = history.cabling(situation.snapshot().inventory());
    Predicate<ErrorIncrease> wanted =
        each -> {
          PastCable cable = cabling.of(each);
          return cable == null ? selection.covers(each.port()) : cabling.selects(selection, cable);
        };
    return CableErrors.of(cabling, history.errors(cabling, span, wanted)).stream()
        .flatMap(
            cable ->
                cable.increases().stream()
                    .map(
                        each ->
                            new ErrorRow(
                                cable.name(cabling),
                                cabling.show(each.port()),
                                each.counter().label(),
                                each.amount(),
                                Gaps.iso(each.span().from()),
                                Gaps.iso(each.span().to()))))
        .toList();
  }
}
