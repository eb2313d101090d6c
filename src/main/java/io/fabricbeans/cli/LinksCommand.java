package io.fabricbeans.cli;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabricbeans.cli.output.FormatOption;
import io.fabricbeans.cli.output.Listing;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "links", description = "List the cables with their state and rate, worst first.")
final class LinksCommand implements Callable<Integer> {
  @Parameters(arity = "0..1", paramLabel = "TARGET", description = FabricOptions.OPTIONAL_TARGET)
  private String target = "all";

  @Option(names = "--down", description = "List only the links that are not Active.")
  private boolean down;

  @Option(
      names = "--slow",
      description = "List only the links that run below their expected width or speed.")
  private boolean slow;

  @Mixin private FormatOption format = new FormatOption();
  @Mixin private FabricOptions fabrics = new FabricOptions();

  @Override
  public Integer call() throws IOException {
    List<JsonNode> rows =
        fabrics.gather(
            "Listing", target, (fabric, known) -> fabric.list("links", known, down, slow));
    format.print(
        Listing.of(rows, "port peer state down slow rate expectedRate loadPercent since"),
        fabrics.labelled(
            List.of(
                Listing.Column.of("PORT", "port"),
                Listing.Column.of("PEER", "peer"),
                Listing.Column.of("STATE", "state"),
                new Listing.Column("RATE", ShowCommand::rate),
                Listing.Column.percent("LOAD", "loadPercent"),
                Listing.Column.time("SINCE", "since"))));
    if (rows.isEmpty()) {
      format.say("No cable matches.");
    }
    return fabrics.exitStatus();
  }
}
