package io.fabricbeans.state.history;

import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.PortId;
import io.fabricbeans.monitor.Watch;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.management.openmbean.CompositeData;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A monitor with a history, which is asked as its clients ask it. */
abstract class WithHistory {
  static final FatTree TREE = Watch.TREE;

  @TempDir Path folder;
  final Watch watch = new Watch();

  @BeforeEach
  void start() {
    watch.withHistory(folder.resolve("history.db"), HistorySettings.DEFAULT).start();
    run(10);
  }

  @AfterEach
  void stop() {
    watch.close();
  }

  /** Polls each minute. */
  void run(int minutes) {
    for (int minute = 0; minute < minutes; minute++) {
      watch.pollAfter(Duration.ofMinutes(1));
    }
  }

  /** The given fields of each row, with spaces between. */
  static List<String> rows(Object rows, String... fields) {
    return Stream.of((CompositeData[]) rows)
        .map(
            row ->
                Stream.of(row.getAll(fields)).map(String::valueOf).collect(Collectors.joining(" ")))
        .toList();
  }

  List<String> explain(String hosts, String from, String to, String... fields) {
    return rows(((CompositeData) watch.call("explain", hosts, from, to)).get("causes"), fields);
  }

  /** Those of symbol errors. */
  List<String> errors(String target, String from, String... fields) {
    CompositeData[] all =
        (CompositeData[]) ((CompositeData) watch.call("errors", target, from, "")).get("rows");
    return rows(
        Stream.of(all)
            .filter(row -> row.get("counter").equals("SymbolErrorCounter"))
            .toArray(CompositeData[]::new),
        fields);
  }

  void takeErrors(PortId port, int count) {
    watch.sim.port(port).add(Counter.SYMBOL_ERRORS, count);
    run(1);
  }
}
