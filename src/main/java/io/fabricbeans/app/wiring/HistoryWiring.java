package io.fabricbeans.app.wiring;

import io.fabricbeans.app.settings.Configuration;
import io.fabricbeans.app.settings.HistoryConfig;
import io.fabricbeans.runtime.SteadyClock;
import io.fabricbeans.state.StateLock;
import io.fabricbeans.state.history.HistoryFile;
import io.fabricbeans.state.history.HistorySettings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns {@link HistoryConfig} into the file that the history is kept in. */
public final class HistoryWiring {
  private static final Pattern SIZE =
      Pattern.compile("(?i)(\\d{1,6}(?:\\.\\d{1,3})?) ?([MGT])(?:i?B)?");
  private static final long LEAST_BYTES = 4 << 20;

  private HistoryWiring() {}

  /** With no {@code stateDirectory}, it is in memory. Hands {@code parts} what to close. */
  static HistoryFile file(
      Configuration configuration,
      @Nullable Path stateDirectory,
      @Nullable StateLock lock,
      Consumer<AutoCloseable> parts) {
    HistorySettings settings = settings(configuration);
    if (!configuration.get(HistoryConfig.class).history().enabled()) {
      return HistoryFile.OFF;
    }
    HistoryFile file =
        new HistoryFile(
            stateDirectory != null ? stateDirectory.resolve(HistoryFile.NAME) : HistoryFile.MEMORY,
            settings,
            SteadyClock.SYSTEM,
            lock);
    parts.accept(file);
    return file;
  }

  public static HistorySettings settings(Configuration configuration) {
    HistoryConfig.History config = configuration.get(HistoryConfig.class).history();
    Matcher size = SIZE.matcher(config.maxSize().strip());
    long bytes =
        size.matches()
            ? (long)
                (Double.parseDouble(size.group(1))
                    * (1L << (20 + 10 * "MGT".indexOf(size.group(2).toUpperCase(Locale.ROOT)))))
            : 0;
    if (bytes < LEAST_BYTES) {
      throw configuration.bad(
          "history.max-size", "expected a size from 4MiB up, such as 500MiB or 2GiB");
    }
    Duration step = configuration.atLeast("history.step", config.step(), Duration.ofSeconds(1));
    if (Duration.ofHours(1).toMillis() % step.toMillis() != 0) {
      throw configuration.bad(
          "history.step", "expected a time that divides an hour evenly, such as 1m or 5m");
    }
    Duration fine =
        configuration.atLeast("history.keep-steps", config.keepSteps(), Duration.ofHours(2));
    return new HistorySettings(
        step,
        fine,
        configuration.atLeast("history.keep", config.keep(), Duration.ofHours(2)),
        bytes);
  }
}
