package io.fabricbeans.snapshot;

import io.fabricbeans.model.Text;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Set;

/**
 * The file that a snapshot was read from.
 *
 * @param path as the user gave it
 * @param date by the wall clock
 * @param lacks what the file does not hold. A check that needs one of them is UNKNOWN.
 * @param notes what else a reader should know of the file, one line each
 */
public record FileOrigin(String path, Instant date, Set<Part> lacks, List<String> notes) {
  /** What a file may or may not hold. */
  public enum Part {
    COUNTERS("counters"),

    MANAGERS("subnet managers"),
    SA_LATENCY("answer of the subnet administrator"),
    TRAPS("traps"),
    SIGNAL("bit error rates or readings of modules"),
    SENSORS("readings of power supplies, fans or temperatures"),
    BASELINE("baseline to compare with");

    private final String what;

    Part(String what) {
      this.what = what;
    }

    /** Such as {@code the file holds no traps}. */
    public String absence() {
      return "the file holds no " + what;
    }
  }

  public FileOrigin {
    lacks = Set.copyOf(lacks);
    notes = List.copyOf(notes);
  }

  /** The file's name and date, for wherever its data is shown. */
  public String label() {
    return name() + " of " + date.truncatedTo(ChronoUnit.SECONDS);
  }

  /** Without its folder, which is nothing to those who are shown the fabric. */
  public String name() {
    return Text.oneLine(path.replaceFirst("^.*/(?=[^/])", ""));
  }
}
