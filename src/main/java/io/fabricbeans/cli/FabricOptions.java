package io.fabricbeans.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabricbeans.app.settings.SetupException;
import io.fabricbeans.model.Text;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Which fabric of a running daemon a command is for. */
final class FabricOptions {
  /** One fabric, and the way to it. */
  record Remote(DaemonClient daemon, String name) {
    String mbean() {
      return "fabricbeans:type=Fabric,fabric=" + name;
    }

    /** Invokes an operation of the fabric's bean, and gives its answer as lines. */
    List<String> invoke(String operation, Object... arguments) {
      return lines(daemon.invoke(mbean(), operation, arguments));
    }

    /** Invokes an operation that lists a target, and adds the fabric's name to each row. */
    List<JsonNode> list(String operation, String target) {
      return Listing.items(daemon.invoke(mbean(), operation, target))
          .<JsonNode>map(row -> ((ObjectNode) row).put("fabric", name))
          .toList();
    }

    /** Descriptions are in these lines, and must not reach a terminal with their escapes. */
    private static List<String> lines(JsonNode answer) {
      List<String> lines = new ArrayList<>();
      (answer.isArray() ? answer : List.of(answer))
          .forEach(line -> lines.add(Text.oneLine(line.asText())));
      return lines;
    }
  }

  @Option(
      names = "--fabric",
      paramLabel = "F",
      description = "The fabric, if the daemon has several.")
  private @Nullable String fabric;

  @Mixin private DaemonOptions daemon = new DaemonOptions();

  /** The chosen fabric. With several, a change to one is never guessed. */
  Remote one() throws IOException {
    List<Remote> chosen = all();
    if (chosen.size() > 1) {
      throw new SetupException(
          "choose a fabric with --fabric: "
              + chosen.stream().map(Remote::name).collect(Collectors.joining(", ")));
    }
    return chosen.get(0);
  }

  /**
   * Prints what each chosen fabric says, by name if there are several. One failure stops no other.
   */
  void printForEach(Function<Remote, List<String>> action) throws IOException {
    List<Remote> chosen = all();
    List<String> failures = new ArrayList<>();
    for (Remote remote : chosen) {
      String label = chosen.size() > 1 ? remote.name() + ": " : "";
      try {
        action.apply(remote).forEach(line -> System.out.println(label + line));
      } catch (SetupException e) {
        failures.add(label + e.getMessage());
      }
    }
    if (!failures.isEmpty()) {
      throw new SetupException(String.join("; ", failures));
    }
  }

  List<Remote> all() throws IOException {
    DaemonClient client = daemon.connect();
    return client.fabrics(fabric).stream().map(name -> new Remote(client, name)).toList();
  }
}
