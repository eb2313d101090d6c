package io.fabricbeans.formats.ibdiagnet;

import static java.util.Objects.requireNonNullElse;

import io.fabricbeans.formats.FormatException;
import io.fabricbeans.formats.Line;
import io.fabricbeans.model.BitErrors;
import io.fabricbeans.model.PortId;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gathers the bit error rates of {@code .net_dump_ext}, which has a line for each port. */
final class BitErrorsFile implements Line.Handler {
  /** The counts were cleared at an unknown time, so they must be taken for a long average. */
  private static final long LONG_AGO_MILLIS = Duration.ofDays(30).toMillis();

  /**
   * The number of bits received that is assumed when the row has no error count to derive it from.
   */
  private static final double MANY_BITS = 1e18;

  private final Map<PortId, BitErrors> ports = new HashMap<>();
  private final Map<String, Integer> columns = new HashMap<>();

  @Override
  public void accept(Line line) throws FormatException {
    List<String> values = List.of(line.text().split(":", -1));
    if (!columns.containsKey("rawber")) {
      columns.clear();
      for (int index = 0; index < values.size(); index++) {
        columns.putIfAbsent(Cells.key(values.get(index).strip()), index);
      }
      return;
    }
    Cells row = new Cells(line, columns, values);
    Double raw = rate(row, "rawber");
    Double symbol = rate(row, "symbolber");
    if (raw != null && symbol != null) {
      ports.put(row.port("guid", "#ib"), counts(row, raw, rate(row, "effectiveber"), symbol));
      TopologyTables.limit(row.line(), ports.size());
    }
  }

  /**
   * The file has rates, and we keep counts. These counts give the same rates, and as many symbol
   * errors.
   */
  private static BitErrors counts(
      Cells row, double raw, @Nullable Double effective, double symbol) {
    double symbols = requireNonNullElse(row.figure("symbolerr"), 0.0);
    double effectives = requireNonNullElse(row.figure("effectiveerr"), 0.0);
    double bits = MANY_BITS;
    if (symbols > 0 && symbol > 1 / MANY_BITS) {
      bits = symbols / symbol;
    } else if (effectives > 0 && effective != null && effective > 1 / MANY_BITS) {
      bits = effectives / effective;
    }
    long whole = Math.max(1, Math.round(bits));
    return new BitErrors(
        LONG_AGO_MILLIS,
        whole,
        Math.round(raw * whole),
        effective == null ? BitErrors.NOT_COUNTED : Math.round(effective * whole),
        Math.round(symbol * whole));
  }

  /** Null where the column is blank or holds no rate. A port without errors has 15e-255. */
  private static @Nullable Double rate(Cells row, String key) {
    try {
      double rate = Double.parseDouble(requireNonNullElse(row.text(key), "NaN"));
      return rate >= 0 && rate <= 1 ? rate : null;
    } catch (NumberFormatException e) {
      return null;
    }
  }

  /** By the port's own GUID or its node's. */
  Map<PortId, BitErrors> ports() {
    return ports;
  }
}
