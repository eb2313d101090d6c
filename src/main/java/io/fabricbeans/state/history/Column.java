package io.fabricbeans.state.history;

import java.nio.ByteBuffer;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * One measure of a thousand ports in one step, as stored: 16 bits each on a logarithmic scale,
 * which is exact to 0.07%. If all are alike, just one is stored.
 */
final class Column {
  static final int PORTS = 1000;

  private static final int GAP = 0;
  private static final int ZERO = 1;
  private static final int MOST = 0xFFFF;
  private static final double LEAST = 1e-22;
  private static final double CODES_PER_DECADE = 1750;
  private static final float[] VALUES = new float[MOST + 1];

  static {
    for (int code = ZERO + 1; code <= MOST; code++) {
      VALUES[code] = (float) (LEAST * Math.pow(10, (code - 2) / CODES_PER_DECADE));
    }
    VALUES[GAP] = Float.NaN;
  }

  private Column() {}

  /** Null if all are gaps, which NaN stands for. */
  static byte @Nullable [] pack(IntToDoubleFunction values) {
    char[] codes = new char[PORTS];
    boolean alike = true;
    for (int n = 0; n < PORTS; n++) {
      codes[n] = (char) code(values.applyAsDouble(n));
      alike &= codes[n] == codes[0];
    }
    ByteBuffer bytes = ByteBuffer.allocate(Character.BYTES * (alike ? 1 : PORTS));
    bytes.asCharBuffer().put(codes, 0, alike ? 1 : PORTS);
    return alike && codes[0] == GAP ? null : bytes.array();
  }

  static double value(byte[] packed, int index) {
    int at = packed.length == Character.BYTES ? 0 : index * Character.BYTES;
    return VALUES[(packed[at] & 0xFF) << Byte.SIZE | (packed[at + 1] & 0xFF)];
  }

  private static int code(double value) {
    if (Double.isNaN(value) || value < LEAST) {
      return Double.isNaN(value) ? GAP : ZERO;
    }
    return (int) Math.min(MOST, 2 + Math.round(Math.log10(value / LEAST) * CODES_PER_DECADE));
  }
}
