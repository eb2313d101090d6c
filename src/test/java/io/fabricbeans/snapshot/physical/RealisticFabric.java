package io.fabricbeans.snapshot.physical;

import io.fabricbeans.model.BitErrors;
import io.fabricbeans.model.CableIdentity;
import io.fabricbeans.model.FecBlocks;
import io.fabricbeans.model.FecHistogram;
import io.fabricbeans.model.FecMode;
import io.fabricbeans.model.ModuleSensors;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.PortReading;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Readings whose rates are spread like those of a published survey of 30,458 real ports. */
public final class RealisticFabric {
  private static final double PORTS = 30_458;
  private static final long MILLIS_BETWEEN = 900_000;
  private static final double BITS_BETWEEN = 425e9 * 900;

  /** How many ports were above each rate. */
  private static final double[][] RAW = {
    {PORTS, 1e-11}, {PORTS / 2, 4e-9}, {303, 1e-7}, {70, 1e-6}, {19, 1e-5}, {0, 5e-4}
  };

  private static final double[][] EFFECTIVE = {
    {PORTS, 1e-20}, {PORTS / 2, 5e-17}, {291, 1e-14}, {59, 1e-13}, {26, 1e-12}, {0, 5e-8}
  };
  private static final ModuleSensors.Range LIGHT = new ModuleSensors.Range(-10, 5);

  private RealisticFabric() {}

  /**
   * What a port tells in the given pass, a month after its last clear. Its two rates are unrelated.
   */
  public static PortReading reading(PortId port, int pass, long atMillis) {
    Random random = new Random((port.node().value() * 256 + port.number()) * 0x9E3779B97F4A7C15L);
    long passes = 2880 + pass;
    double bits = BITS_BETWEEN * passes;
    long raw = (long) (bits * draw(RAW, random));
    long effective = (long) (bits * draw(EFFECTIVE, random));
    List<Double> light = random.doubles(4, -2, 3).boxed().toList();
    return new PortReading(
        atMillis,
        new FecMode(FecMode.RS_544, false),
        new BitErrors(passes * MILLIS_BETWEEN, (long) bits, raw, effective, 0),
        new FecHistogram(
            (long) (bits / 5440),
            raw,
            raw / 100,
            raw / 10_000,
            raw / 1_000_000,
            0,
            0,
            0,
            0,
            0,
            0,
            0,
            0,
            0,
            0,
            0),
        new FecBlocks(Math.min(raw, 0xFFFF_FFFFL), effective),
        Map.of(),
        new CableIdentity(
            "Acme",
            "AC-400-" + random.nextInt(8),
            "MT22FT" + (1_000_000 + random.nextInt(9_000_000)),
            "optical module",
            10.0),
        new ModuleSensors(
            random.nextDouble(40, 60),
            3.3,
            light,
            light,
            new ModuleSensors.Alarms(new ModuleSensors.Range(-5, 75), null, LIGHT, LIGHT)),
        null,
        "peer reset");
  }

  private static double draw(double[][] above, Random random) {
    double rank = random.nextDouble(PORTS);
    int row = 1;
    while (above[row][0] > rank) {
      row++;
    }
    double share = (above[row - 1][0] - rank) / (above[row - 1][0] - above[row][0]);
    return above[row - 1][1] * Math.pow(above[row][1] / above[row - 1][1], share);
  }
}
