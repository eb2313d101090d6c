package io.fabricbeans.snapshot.physical;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.model.BitErrors;
import io.fabricbeans.model.CableIdentity;
import io.fabricbeans.model.FecMode;
import io.fabricbeans.model.PortReading;
import io.fabricbeans.model.Speed;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SignalFaultsTest {
  private static final long MINUTE = 60_000;
  private static final double BITS_A_MINUTE = 400e9 * 60;

  private Speed speed = Speed.NDR;
  private FecMode fec = new FecMode(FecMode.RS_544, true);
  private String medium = "optical module";
  private SignalLimits limits = SignalLimits.DEFAULTS;
  private PortDiagnostics port = PortDiagnostics.NONE;
  private long now;
  private BitErrors counts = new BitErrors(0, 0, 0, 0, 0);

  /** Reads the port after so many more minutes and errors. */
  private List<String> after(double minutes, double raw, double effective, double symbol) {
    now += (long) (minutes * MINUTE);
    counts =
        new BitErrors(
            counts.millisSinceClear() + (long) (minutes * MINUTE),
            counts.bits() + (long) (minutes * BITS_A_MINUTE),
            counts.raw() + (long) raw,
            counts.effective() + (long) effective,
            counts.symbol() + (long) symbol);
    CableIdentity cable = new CableIdentity("Acme", "P", "S", medium, null);
    port =
        port.next(
            new PortReading(now, fec, counts, null, null, null, cable, null, null, null), speed);
    List<String> faults = SignalFaults.of(port, limits).stream().map(Fault::text).toList();
    assertThat(faults.isEmpty() || new PackedPort(port).suspect(limits)).isTrue();
    return faults;
  }

  private List<String> symbolErrors(double minutes, long count) {
    return after(minutes, 0, 0, count);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          NDR | RS(272,258) | true  | passive copper | 1e-6  | 1e-11
          NDR | RS(544,514) | true  | optical module | 1e-5  | 1e-11
          NDR | RS(544,514) | false | passive copper | 1e-7  | 1e-13
          NDR | RS(544,514) | false | active cable   | 1e-5  | 1e-13
          NDR | RS(544,514) |       |                | 1e-5  | 1e-11
          HDR | RS(544,514) | false | passive copper | 1e-5  | 1e-13
          EDR | RS(528,514) | false | active cable   | 1e-9  | 1e-13
          EDR | RS(271,257) | false | passive copper | 1e-12 | 1e-13
          EDR | None        | false | passive copper | 1e-13 | 1e-13
          FDR | None        | false | passive copper | 1e-5  | 1e-12
          XDR | RS(544,514) | false | passive copper | 1e-5  | 1e-11
          """)
  void eachKindOfLinkHasItsOwnLimits(
      String label, String code, Boolean retransmits, String type, String raw, String effective) {
    speed = Speed.parse(label).orElseThrow();
    fec = new FecMode(code, retransmits);
    medium = type;
    double rawErrors = Double.parseDouble(raw) * 15 * BITS_A_MINUTE;
    double effectiveErrors = Double.parseDouble(effective) * 15 * BITS_A_MINUTE;

    assertThat(after(15, 0.9 * rawErrors, 0.9 * effectiveErrors, 0)).isEmpty();
    assertThat(after(15, 1.1 * rawErrors, 1.1 * effectiveErrors, 0))
        .satisfiesExactly(
            fault -> assertThat(fault).startsWith("effective").endsWith("above " + effective),
            fault -> assertThat(fault).startsWith("raw").endsWith("above " + raw));
  }

  @Test
  void threeSymbolErrorsInTwelveMinutesAreAFault() {
    symbolErrors(5, 0);
    assertThat(symbolErrors(5, 2)).isEmpty();
    assertThat(symbolErrors(5, 1)).containsExactly("3 symbol errors within 12 min");
    assertThat(symbolErrors(15, 0)).isEmpty();
  }

  @Test
  void soAreFourIn125UntilTheFirstHaveLeftTheWindow() {
    for (int errors : List.of(0, 1, 0, 1, 0, 1, 0)) {
      assertThat(symbolErrors(15, errors)).isEmpty();
    }
    assertThat(symbolErrors(15, 1)).containsExactly("4 symbol errors within 125 min");
    assertThat(symbolErrors(15, 0)).isNotEmpty();
    symbolErrors(15, 0);
    assertThat(symbolErrors(15, 0)).isEmpty();
  }

  @Test
  void aClearLosesNoSymbolErrorsAndFrequentReadingsTakeNoMoreRoom() {
    for (int minute = 0; minute < 100; minute++) {
      symbolErrors(1, minute % 2);
    }
    counts = new BitErrors(0, 0, 0, 0, 0);

    assertThat(symbolErrors(15, 0)).containsExactly("50 symbol errors within 125 min");
    assertThat(port.bitErrors().symbolErrors().spans()).hasSize(10);
  }

  @ParameterizedTest
  @ValueSource(strings = {"NDR", "HDR"})
  void symbolErrorsOfUnknownAgeAreNoFaultUnlessTheyAreVeryMany(String label) {
    speed = Speed.parse(label).orElseThrow();
    double month = 30 * 24 * 60;
    assertThat(symbolErrors(month, 500_000)).isEmpty();
    assertThat(symbolErrors(15, 0)).isEmpty();

    port = PortDiagnostics.NONE;
    assertThat(symbolErrors(1, 5_000_000)).singleElement().asString().endsWith("above 1e-12");
  }

  @Test
  void belowNdrSymbolErrorsAreARate() {
    speed = Speed.HDR;
    symbolErrors(15, 0);
    assertThat(symbolErrors(15, 30)).isEmpty();
    assertThat(symbolErrors(15, 114)).containsExactly("symbol BER 2e-13 above 1e-13");
  }

  @Test
  void oneBadCodewordBetweenCloseReadingsIsNoRate() {
    speed = Speed.HDR;
    after(15, 0, 0, 0);
    assertThat(after(0.05, 0, 16, 0)).isEmpty();
  }

  @Test
  void whatASiteHasSetHoldsForEveryLinkAndLeavesTheRest() {
    medium = CableIdentity.PASSIVE_COPPER;
    limits = new SignalLimits(1e-5, null, 1e-12, 3, Duration.ZERO);
    double bits = 15 * BITS_A_MINUTE;

    assertThat(after(15, 5e-6 * bits, 2e-11 * bits, 100))
        .containsExactly("effective BER 2e-11 above 1e-11");

    limits = new SignalLimits(1.0, 1.0, null, 101, Duration.ZERO);
    assertThat(symbolErrors(1, 0)).isEmpty();
    assertThat(symbolErrors(1, 1)).containsExactly("101 symbol errors within 125 min");
  }
}
