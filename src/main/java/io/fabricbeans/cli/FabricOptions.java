package io.fabricbeans.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabricbeans.app.settings.Configuration;
import io.fabricbeans.app.settings.SetupException;
import io.fabricbeans.cli.output.Listing;
import io.fabricbeans.cli.output.Listing.Column;
import io.fabricbeans.cli.output.Progress;
import io.fabricbeans.cli.output.Stderr;
import io.fabricbeans.model.Text;
import io.fabricbeans.snapshot.baseline.KnownPart;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Which fabric a command is for: one of a running daemon, or a saved one. */
final class FabricOptions {
  /** The help for an argument that is a target. */
  static final String TARGET =
      "A host (node01), a host list ('node[01-04]'), a switch (leaf02), a port or its"
          + " cable (leaf02:21), a GUID, a rack (rack:A01), or all.";

  static final String OPTIONAL_TARGET = TARGET + " The default is all.";

  /** One fabric, and the way to it. */
  record Remote(BeanClient daemon, String name) {
    String mbean() {
      return "fabricbeans:type=Fabric,fabric=" + name;
    }

    /** Invokes an operation of the fabric's bean, and gives its answer as lines. */
    List<String> invoke(String operation, Object... arguments) {
      return lines(ask(operation, arguments));
    }

    JsonNode ask(String operation, Object... arguments) {
      return daemon.invoke(mbean(), operation, arguments);
    }

    /** Sends a body to one of the fabric's routes, and gives the answer. */
    String send(String method, String route, byte[] body) {
      if (!(daemon instanceof DaemonClient running)) {
        throw new SetupException("a saved fabric cannot be changed");
      }
      return running.exchange(method, "/fabrics/" + name + "/" + route, body);
    }

    /** The object, with the fabric's name added. */
    JsonNode labelled(JsonNode object) {
      return ((ObjectNode) object).put("fabric", name);
    }

    /** Invokes an operation that gives rows, and adds the fabric's name to each. */
    List<JsonNode> list(String operation, Object... arguments) {
      return rows(ask(operation, arguments));
    }

    /** The items of an array in an answer, each with the fabric's name added. */
    List<JsonNode> rows(JsonNode array) {
      return Listing.items(array).map(this::labelled).toList();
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
      description = "The fabric's name, such as fabric0, if the daemon watches several.")
  private @Nullable String fabric;

  @Mixin private DaemonOptions daemon = new DaemonOptions();

  private @Nullable List<Remote> reached;
  private @Nullable BeanClient connected;
  private boolean incomplete;
  private boolean toldOfUnknown;

  /** For all the fabrics of these beans. */
  static FabricOptions of(BeanClient beans) {
    FabricOptions options = new FabricOptions();
    options.connected = beans;
    return options;
  }

  /** The one fabric that a change is for. If there are several, the user must choose. */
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

  /**
   * What the chosen fabrics answer about their own parts of a target. Names that none of them knows
   * are told of, and left out.
   */
  <T> List<T> gather(String doing, String target, BiFunction<Remote, String, List<T>> question)
      throws IOException {
    if (target.equals("all")) {
      return gather(doing, fabric -> question.apply(fabric, target));
    }
    Map<Remote, KnownPart> parts = knownParts(target);
    List<Remote> concerned =
        all().stream()
            .filter(each -> !parts.containsKey(each) || !parts.get(each).known().isEmpty())
            .toList();
    boolean someKnown = parts.values().stream().anyMatch(part -> !part.known().isEmpty());
    List<T> answers =
        gather(
            doing,
            someKnown ? concerned : all(),
            fabric ->
                question.apply(
                    fabric,
                    parts.containsKey(fabric) ? parts.get(fabric).knownOr(target) : target));
    String nowhere = KnownPart.unknownToAll(parts.values());
    if (!nowhere.isEmpty() && !toldOfUnknown) {
      toldOfUnknown = true;
      Stderr.say("these names were left out, because no fabric that answered has them: " + nowhere);
    }
    return answers;
  }

  /**
   * What those fabrics answer that know all of the targets. If none does, each says what it lacks.
   */
  <T> List<T> gatherWhereKnown(
      String doing, List<String> targets, Function<Remote, List<T>> question) throws IOException {
    List<Remote> concerned = new ArrayList<>(all());
    for (String target : targets) {
      knownParts(target)
          .forEach(
              (fabric, part) -> {
                if (part.known().isEmpty()) {
                  concerned.remove(fabric);
                }
              });
    }
    return gather(doing, concerned.isEmpty() ? all() : concerned, question);
  }

  /**
   * What the chosen fabrics answer to a read. One that fails is told of, as long as another
   * answers.
   *
   * @param doing shown on a terminal if it takes long
   */
  <T> List<T> gather(String doing, Function<Remote, List<T>> question) throws IOException {
    return gather(doing, all(), question);
  }

  private Map<Remote, KnownPart> knownParts(String target) throws IOException {
    Map<Remote, KnownPart> parts = new HashMap<>();
    for (Remote remote : all()) {
      try {
        JsonNode part = remote.ask("knownPart", target);
        parts.put(
            remote,
            new KnownPart(
                part.path("known").asText(),
                Listing.items(part.path("unknown")).map(JsonNode::asText).toList()));
      } catch (SetupException e) {
        // It is asked about the whole target, and that failure is the one that is told.
      }
    }
    return parts;
  }

  private <T> List<T> gather(
      String doing, List<Remote> chosen, Function<Remote, List<T>> question) {
    List<T> answers = new ArrayList<>();
    Map<String, String> failures = new LinkedHashMap<>();
    Progress.during(
        doing,
        () -> {
          for (Remote remote : chosen) {
            try {
              answers.addAll(question.apply(remote));
            } catch (SetupException e) {
              failures.put(remote.name(), "" + e.getMessage());
            }
          }
        });
    if (failures.size() == chosen.size()) {
      throw new SetupException(String.join("; ", new LinkedHashSet<>(failures.values())));
    }

    failures.forEach((name, why) -> Stderr.say(name + ": " + why));
    incomplete |= !failures.isEmpty();
    return answers;
  }

  /** 1 if a fabric has failed in {@link #gather}, else 0. */
  int exitStatus() {
    return incomplete ? 1 : 0;
  }

  /** The same for a command that judges, which gives 3 for findings. */
  int exitStatus(boolean findings) {
    return incomplete ? 1 : findings ? 3 : 0;
  }

  /** The date of the file that {@code --snapshot} names, or null without one. */
  @Nullable Instant savedAt() throws IOException {
    return !daemon.readsFile()
        ? null
        : Instant.parse(daemon().read(one().mbean(), "FileDate").asText());
  }

  boolean readsFile() {
    return daemon.readsFile();
  }

  Configuration configuration() {
    return daemon.configuration();
  }

  /** With the fabric's name in front, if several were asked. */
  List<Column> labelled(List<Column> columns) throws IOException {
    return all().size() > 1
        ? Stream.concat(Stream.of(Column.of("FABRIC", "fabric")), columns.stream()).toList()
        : columns;
  }

  /** Connects once, so that a password is asked for once. */
  BeanClient daemon() throws IOException {
    if (connected == null) {
      connected = daemon.beans();
    }
    return connected;
  }

  List<Remote> all() throws IOException {
    if (reached == null) {
      BeanClient client = daemon();
      reached = client.fabrics(fabric).stream().map(name -> new Remote(client, name)).toList();
    }
    return reached;
  }
}
