package io.fabricbeans.state.history;

import static java.util.Objects.requireNonNullElse;

import io.fabricbeans.health.Situation;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.snapshot.physical.BitErrorRates;
import io.fabricbeans.snapshot.physical.Timed;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What is kept of every port, as a mean for each step of time. The file holds their ordinals. */
public enum Measure {
  SENT(Counter.XMIT_DATA, "XmitBytes", "bytes/s"),
  RECEIVED(Counter.RCV_DATA, "RcvBytes", "bytes/s"),
  WAIT(Counter.XMIT_WAIT, "PortXmitWait", "ticks/s"),
  RAW_BER(null, "RawBer", "errors/bit"),
  EFFECTIVE_BER(null, "EffectiveBer", "errors/bit"),
  SYMBOL_BER(null, "SymbolBer", "errors/bit");

  private final @Nullable Counter counter;
  private final String label;
  private final String unit;

  Measure(@Nullable Counter counter, String label, String unit) {
    this.counter = counter;
    this.label = label;
    this.unit = unit;
  }

  /** By its own label or its counter's, in any letter case. */
  public static Optional<Measure> parse(String name) {
    return Stream.of(values())
        .filter(
            each ->
                each.label.equalsIgnoreCase(name)
                    || (each.counter != null && each.counter.label().equalsIgnoreCase(name)))
        .findFirst();
  }

  /** The name of the port's attribute that it comes from. */
  public String label() {
    return label;
  }

  public String unit() {
    return unit;
  }

  /** The counter whose rate it is; null for a bit error rate. */
  @Nullable Counter counter() {
    return counter;
  }

  /** A bit error rate of a port, if it has link and has lately been read; else NaN. */
  public double bitErrorRate(Situation situation, PortId id) {
    Timed<BitErrorRates> rates = situation.snapshot().physical().port(id).bitErrors().rates();
    Port port = situation.snapshot().topology().port(id);
    if (rates == null
        || !situation.diagnosticsCurrent(rates.atMillis())
        || port == null
        || !port.link().up()) {
      return Double.NaN;
    }
    return switch (this) {
      case EFFECTIVE_BER -> requireNonNullElse(rates.value().effective(), Double.NaN);
      case SYMBOL_BER -> rates.value().symbol();
      default -> rates.value().raw();
    };
  }
}
