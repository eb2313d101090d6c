package io.fabricbeans.sources.opensm;

import io.fabricbeans.formats.OpenSmLine;
import io.fabricbeans.model.EngineFallback;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out from the log's lines whether OpenSM's last routing fell back to another engine. */
final class RoutingEngines {
  /** No real list of engines is longer. */
  private static final int MOST_ENGINES = 8;

  private final Set<String> notSetUp = new LinkedHashSet<>();
  private final Set<String> failed = new LinkedHashSet<>();
  private volatile @Nullable EngineFallback fallback;

  /** Takes in a line, old or new. */
  void learn(OpenSmLine line) {
    if (line == OpenSmLine.Role.STARTED) {
      notSetUp.clear();
      failed.clear();
    } else if (line instanceof OpenSmLine.Engine engine) {
      switch (engine.outcome()) {
        case NOT_SET_UP -> add(notSetUp, engine.name());
        case FAILED -> add(failed, engine.name());
        case ROUTED -> routedWith(engine.name());
      }
    }
  }

  @Nullable EngineFallback fallback() {
    return fallback;
  }

  /** With {@code no_fallback}, the engine that failed is the one that later succeeds. */
  private void routedWith(String used) {
    List<String> givenUp =
        Stream.concat(notSetUp.stream(), failed.stream())
            .filter(name -> !name.equals(used))
            .toList();
    fallback = givenUp.isEmpty() ? null : new EngineFallback(givenUp, used);
    failed.clear();
  }

  private static void add(Set<String> engines, String name) {
    if (engines.size() < MOST_ENGINES) {
      engines.add(name);
    }
  }
}
