package io.fabricbeans.sequences;

import static org.assertj.core.api.Assertions.fail;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Plays random sequences of faults and of operators' work against a model of the truth. Sequence
 * number N is the same in every run: {@code -Dseed} is the first, and {@code -Dsequences} how many.
 */
@Tag("slow")
class RandomSequencesTest {

  private static final Logger LOG = Logger.getLogger("io.fabricbeans");

  @TempDir Path folder;

  @BeforeEach
  void hush() {
    LOG.setLevel(Level.SEVERE);
  }

  @AfterEach
  void speakAgain() {
    LOG.setLevel(null);
  }

  @Test
  void theDaemonTellsTheTruth() {
    playAll(Sequence::random, 30);
  }

  @Test
  void theDaemonTellsTheTruthOfPlanes() {
    playAll(seed -> Sequence.random(seed).withPlanes(), 5);
  }

  private void playAll(LongFunction<Sequence> sequences, int usually) {
    long first = Long.getLong("seed", 1);
    int count = Integer.getInteger("sequences", usually);
    Map<Long, Violation> violations = new ConcurrentSkipListMap<>();
    LongStream.range(first, first + count)
        .parallel()
        .forEach(
            seed ->
                play(sequences.apply(seed), true).ifPresent(each -> violations.put(seed, each)));

    Map<String, List<Long>> broken = new TreeMap<>();
    violations.forEach(
        (seed, each) -> broken.computeIfAbsent(each.invariant, k -> new ArrayList<>()).add(seed));
    StringJoiner report = new StringJoiner("\n\n");
    report.add(violations.size() + " of " + count + " sequences failed. Their seeds: " + broken);
    broken.values().stream()
        .flatMap(seeds -> seeds.stream().limit(Integer.getInteger("examples", 1)))
        .forEach(
            seed ->
                report.add(
                    "Seed "
                        + seed
                        + ", shrunk: "
                        + explain(sequences.apply(seed), violations.get(seed))));
    if (!violations.isEmpty()) {
      fail(report.toString());
    }
  }

  private String explain(Sequence sequence, Violation violation) {
    boolean renumber = violation.invariant.equals(Play.RENUMBERING);
    Function<Sequence, Optional<Violation>> again =
        each -> play(each, renumber).filter(other -> other.invariant.equals(violation.invariant));
    Sequence least = sequence.shrunk(each -> again.apply(each).isPresent());
    return least + "\n  NOT TRUE: " + again.apply(least).orElse(violation).getMessage();
  }

  private Optional<Violation> play(Sequence sequence, boolean renumber) {
    try {
      Path own = Files.createTempDirectory(folder, "state");
      List<List<String>> transcript = Play.check(sequence, own);
      if (renumber) {
        Play.checkRenumbered(sequence, own, transcript);
      }
      return Optional.empty();
    } catch (Violation violation) {
      return Optional.of(violation);
    } catch (RuntimeException e) {
      return Optional.of(new Violation("nothing throws", e + " at " + e.getStackTrace()[0]));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
