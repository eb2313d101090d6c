package io.fabricbeans.infiniband;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.model.FabricSource;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.LinearTable;
import io.fabricbeans.model.RoutingTables;
import io.fabricbeans.product.RunningDaemon;
import io.fabricbeans.state.saved.SnapshotFile;
import io.fabricbeans.testbed.Ibsim;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Holds the tables that a daemon has read against what {@code dump_fts} prints. */
final class DumpedTables {
  private static final Pattern LINE =
      Pattern.compile(
          "^Unicast lids .* guid (0x\\p{XDigit}{16})|^0x(\\p{XDigit}{4}) (\\d{3})",
          Pattern.MULTILINE);

  private DumpedTables() {}

  static RoutingTables of(RunningDaemon daemon) throws Exception {
    byte[] file = daemon.http().get("/fabrics/fabric0/snapshot").asByteArray();
    return SnapshotFile.read(file, "served").snapshot().routing().tables();
  }

  static void assertEqual(RoutingTables tables, Ibsim ibsim, Guid host) throws IOException {
    Map<Guid, Map<Integer, Integer>> theirs = new HashMap<>();
    Map<Integer, Integer> entries = null;
    for (Matcher line = LINE.matcher(ibsim.run(host, "dump_fts", "-n")); line.find(); ) {
      if (line.group(1) != null) {
        entries = new HashMap<>();
        theirs.put(Guid.parse(line.group(1)).orElseThrow(), entries);
      } else {
        entries.put(Integer.parseInt(line.group(2), 16), Integer.parseInt(line.group(3)));
      }
    }
    assertThat(tables.switches().keySet()).isNotEmpty().isEqualTo(theirs.keySet());
    tables
        .switches()
        .forEach(
            (guid, ours) ->
                assertThat(entries(ours.linear()))
                    .as("%s", guid)
                    .isNotEmpty()
                    .isEqualTo(theirs.get(guid)));
  }

  private static Map<Integer, Integer> entries(LinearTable table) {
    return IntStream.rangeClosed(0, table.top())
        .filter(lid -> table.port(lid) != FabricSource.NO_PORT)
        .boxed()
        .collect(Collectors.toMap(lid -> lid, table::port));
  }
}
