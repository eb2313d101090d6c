package io.fabricbeans.infiniband;

import io.fabricbeans.model.Guid;
import io.fabricbeans.testbed.Ibsim;
import io.fabricbeans.testbed.Preload;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** Counts the MADs of one process under ibsim from outside it, with {@code src/test/c/tap.c}. */
final class Tap {
  /** Requests sent. {@code sets} leaves the trap subscription out. */
  record Counts(long smps, long others, long sets) {
    long total() {
      return smps + others;
    }

    Counts since(Counts before) {
      return new Counts(smps - before.smps, others - before.others, sets - before.sets);
    }
  }

  private final Path counts;
  private final Map<String, String> environment;

  Tap(Ibsim ibsim, Guid node) throws IOException {
    counts =
        Files.write(
            Files.createTempFile(ibsim.folder(), "tap", ".counts"), new byte[4 * Long.BYTES]);
    environment = new HashMap<>(ibsim.environment(node));
    environment.put("LD_PRELOAD", Preload.library("tap") + " " + environment.get("LD_PRELOAD"));
    environment.put("TAP_COUNTS", counts.toString());
  }

  Tap withLatency(int microseconds) {
    environment.put("TAP_LATENCY_US", Integer.toString(microseconds));
    return this;
  }

  /** Lets the SA's Reports through. The process must be on another node than OpenSM. */
  Tap withReports() {
    environment.put("TAP_REPORTS", "1");
    return this;
  }

  /** Has a lost request take its whole timeout, as on hardware. */
  Tap withSilence() {
    environment.put("TAP_SILENCE", "1");
    return this;
  }

  /** The variables that attach a process to the fabric through this tap. */
  Map<String, String> environment() {
    return environment;
  }

  Counts counts() throws IOException {
    ByteBuffer values = ByteBuffer.wrap(Files.readAllBytes(counts)).order(ByteOrder.nativeOrder());
    return new Counts(values.getLong(), values.getLong(), values.getLong());
  }

  /** The requests of any other method than Get and GetTable, the trap subscription included. */
  long notGets() throws IOException {
    return ByteBuffer.wrap(Files.readAllBytes(counts))
        .order(ByteOrder.nativeOrder())
        .getLong(3 * Long.BYTES);
  }
}
