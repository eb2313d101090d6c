package io.fabricbeans.cli;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabricbeans.cli.output.FormatOption;
import io.fabricbeans.cli.output.Listing;
import io.fabricbeans.queries.Leader;
import io.fabricbeans.snapshot.congestion.Wait;
import io.fabricbeans.snapshot.congestion.Waits;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "top",
    description = {
      "List the ports with the most traffic, waiting, errors or bit errors.",
      "The ranking is that of the last poll. With --since or --to, it covers that "
          + "time; --to alone covers the hour before."
    })
final class TopCommand implements Callable<Integer> {
  @Option(
      names = "--by",
      paramLabel = "traffic|wait|errors|ber",
      description =
          "What to rank by: traffic as a share of the link's rate (the default), the time"
              + " spent waiting to send (PortXmitWait), error counters, or the bit error rate.")
  private Leader.By by = Leader.By.TRAFFIC;

  @Option(
      names = {"-n", "--count"},
      paramLabel = "N",
      description = "How many ports to list for each fabric. The default is 20.")
  private int count = 20;

  @Mixin private TimeOptions time = new TimeOptions();
  @Mixin private FormatOption format = new FormatOption();
  @Mixin private FabricOptions fabrics = new FabricOptions();

  @Override
  public Integer call() throws IOException {
    TimeOptions.Asked asked = time.orSince("1h", fabrics);
    List<JsonNode> rows =
        fabrics.gather(
            "Ranking",
            fabric ->
                fabric.list("top", by.name(), time.given() ? asked.from() : "", asked.to(), count));
    List<Listing.Column> columns =
        new ArrayList<>(
            List.of(
                Listing.Column.of("PORT", "port"),
                Listing.Column.of("PEER", "peer"),
                new Listing.Column(by.name(), this::value)));
    if (by == Leader.By.TRAFFIC) {
      columns.add(Listing.Column.percent("LOAD", "loadPercent"));
    }
    if (rows.stream().anyMatch(row -> row.path("root").asBoolean())) {
      columns.add(new Listing.Column("TREE", row -> row.path("root").asBoolean() ? "root" : ""));
    }
    format.print(
        Listing.of(rows, "port peer value unit loadPercent waitSeconds waitPercent waitGbps root"),
        fabrics.labelled(columns));
    if (rows.isEmpty()) {
      format.say(
          "No port has a figure above 0 to rank by" + (time.given() ? " " + asked : "") + ".");
    }
    return fabrics.exitStatus();
  }

  private String value(JsonNode row) {
    String unit = row.path("unit").asText();
    String plain = Listing.amount(row.path("value")) + " " + unit;
    String share = Listing.waited(row);
    if (row.hasNonNull("waitSeconds")) {
      return Wait.time(row.path("waitSeconds").asDouble())
          + " ("
          + plain
          + ")"
          + (share.isEmpty() ? "" : ", now " + share);
    }
    return by != Leader.By.WAIT
        ? plain
        : share.isEmpty() ? plain + " (" + Waits.UNKNOWN_TICK + ")" : share;
  }
}
