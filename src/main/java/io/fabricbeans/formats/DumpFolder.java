package io.fabricbeans.formats;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.SwitchTables;
import io.fabricbeans.model.Text;
import io.fabricbeans.model.Topology;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * A folder or archive that holds a topology beside forwarding tables: OpenSM's dumps, or the output
 * of {@code ibnetdiscover} and of {@code ibroute} or {@code dump_fts}. OpenSM's files are known by
 * their names, and the others by how they begin.
 */
public final class DumpFolder {

  /** With {@code -s}, ibnetdiscover first prints a line for each cable that it follows. */
  private static final int BEGINNING_BYTES = 1 << 20;

  /** OpenSM rewrites its list of cables at each sweep, and its tables only if asked to. */
  private static final Duration ONE_TIME = Duration.ofHours(1);

  private static final Pattern LOG_NAME = Pattern.compile("(?i)(?:^|/)(?:opensm|osm)[^/]*\\.log$");

  private static final Pattern TOPOLOGY =
      Pattern.compile("(?im)^\\h*+(?:switch\\h*+\\d++\\h*+\"|SW\\h*+\\d++\\h++\\d++\\h++0x)");

  /**
   * What the files hold.
   *
   * @param tables empty if there are none that go with the topology
   * @param ofManager whether OpenSM wrote the tables, from its own copy of them
   * @param notes sentences on what was left out, and why
   */
  public record Contents(
      Instant date,
      Topology topology,
      Map<Guid, SwitchTables> tables,
      boolean ofManager,
      List<String> notes) {}

  private final Path folder;
  private final int depth;
  private final NavigableMap<String, Instant> files = new TreeMap<>();
  private final SortedSet<String> topologies = new TreeSet<>();
  private final SortedSet<String> unicast = new TreeSet<>();
  private final SortedSet<String> multicast = new TreeSet<>();
  private final ForwardingDumps dumps = new ForwardingDumps();
  private final List<String> notes = new ArrayList<>();
  private Topology topology = Topology.EMPTY;

  private DumpFolder(Path folder, int depth) {
    this.depth = depth;
    this.folder = folder;
  }

  /** Whether a file begins as unicast tables do, so that {@link #beside} can read it. */
  public static boolean isTables(Path file) throws IOException {
    if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
      return false;
    }
    try (InputStream in = Files.newInputStream(file)) {
      return UnicastDump.HEADING.matcher(beginning(in)).find();
    }
  }

  /** Reads a folder or an archive. */
  public static Contents read(Path folder) throws FormatException {
    return new DumpFolder(folder, RunFiles.FOLDER_DEPTH).read();
  }

  /** Reads one file of tables, with the topology in its folder. */
  public static Contents beside(Path tables) throws FormatException {
    DumpFolder dumps = new DumpFolder(requireNonNullElse(tables.getParent(), Path.of(".")), 1);
    dumps.unicast.add(String.valueOf(tables.getFileName()));
    return dumps.read();
  }

  private Contents read() throws FormatException {
    RunFiles.forEach(folder, depth, member -> files.put(member.name(), member.modified()));
    files.keySet().removeIf(RunFiles::isHidden);
    findByName();
    if (topologies.isEmpty() || unicast.isEmpty()) {
      findByContent();
    }
    String cables = theTopology();
    Instant date = requireNonNull(files.get(cables));
    leaveOutOlder(cables, date);
    RunFiles.forEach(folder, depth, this::readTables);
    visit(cables, this::readTopology);
    Map<Guid, SwitchTables> tables =
        new HashMap<>(unicast.isEmpty() ? Map.of() : dumps.tables(folder.toString(), topology));
    if (tables.values().stream().anyMatch(SwitchTables::adaptive)
        && logProvesStaticRouting(cables)) {
      tables.replaceAll((guid, read) -> read.withoutAdaptiveRouting());
    }
    return new Contents(
        date,
        topology,
        tables,
        unicast.stream().anyMatch(name -> RunFiles.named(name, "opensm-lfts.dump", "opensm.fdbs")),
        List.copyOf(notes));
  }

  /** Goes by the newest log beside the topology file. A log that cannot be read proves nothing. */
  private boolean logProvesStaticRouting(String cables) {
    String log =
        files.keySet().stream()
            .filter(name -> LOG_NAME.matcher(name).find() && place(name).equals(place(cables)))
            .max(Comparator.comparing(name -> requireNonNull(files.get(name))))
            .orElse(null);
    if (log == null) {
      return false;
    }
    StaticRouting routing = new StaticRouting();
    try {
      Line.Handler learner =
          line -> OpenSmLine.parse(line.text()).ifPresent(said -> routing.learn(line.text(), said));
      visit(log, member -> readLines(member, learner));
      return routing.proved();
    } catch (FormatException unreadable) {
      notes.add("Left out: " + unreadable.getMessage());
      return false;
    }
  }

  /** Subfolders may hold other dumps, so the list of cables that lies least deep is taken. */
  private void findByName() {
    topologies.addAll(
        RunFiles.uppermost(files.keySet().stream().filter(name -> RunFiles.named(name, ".lst"))));
    if (topologies.size() == 1) {
      // OpenSM's .fdbs calls a LID unreachable whose port it did not choose itself.
      for (String ending : List.of("-lfts.dump", ".fdbs")) {
        unicast.addAll(unicast.isEmpty() ? besideTheList(ending) : List.of());
      }
      multicast.addAll(besideTheList(".mcfdbs").stream().limit(1).toList());
    }
  }

  private List<String> besideTheList(String ending) {
    return files.keySet().stream()
        .filter(
            name -> RunFiles.named(name, ending) && place(name).equals(place(topologies.first())))
        .toList();
  }

  private static String place(String name) {
    return name.substring(0, name.lastIndexOf('/') + 1);
  }

  private void findByContent() throws FormatException {
    Set<String> cables = new HashSet<>();
    Set<String> tables = new HashSet<>();
    RunFiles.forEach(
        folder,
        depth,
        member -> {
          if (files.containsKey(member.name())) {
            member
                .content()
                .read(
                    in -> {
                      String text = beginning(in);
                      if (UnicastDump.HEADING.matcher(text).find()) {
                        tables.add(member.name());
                      } else if (TOPOLOGY.matcher(text).find()) {
                        cables.add(member.name());
                      }
                    });
          }
        });
    topologies.addAll(topologies.isEmpty() ? RunFiles.uppermost(cables.stream()) : List.of());
    unicast.addAll(unicast.isEmpty() ? tables : Set.of());
  }

  private static String beginning(InputStream in) throws IOException {
    return Line.withoutEscapes(new String(in.readNBytes(BEGINNING_BYTES), StandardCharsets.UTF_8));
  }

  private String theTopology() throws FormatException {
    if (topologies.size() == 1) {
      return topologies.first();
    }
    throw new FormatException(
        folder,
        !topologies.isEmpty()
            ? "holds several topologies, so keep one of them: "
                + Text.some(topologies, name -> name)
            : unicast.isEmpty()
                ? "holds no .db_csv file of ibdiagnet2, no dumps of OpenSM and no topology file"
                : "holds forwarding tables but no topology: put the output of ibnetdiscover beside "
                    + unicast.first());
  }

  private void leaveOutOlder(String cables, Instant date) {
    for (SortedSet<String> tables : List.of(unicast, multicast)) {
      List<String> older =
          tables.stream()
              .filter(name -> requireNonNull(files.get(name)).plus(ONE_TIME).isBefore(date))
              .toList();
      if (tables.removeAll(older)) {
        notes.add(
            "Left out, since written over an hour before "
                + cables
                + ": "
                + Text.some(older, name -> name));
      }
    }
  }

  private void visit(String name, RunFiles.Visitor visitor) throws FormatException {
    RunFiles.forEach(
        folder,
        depth,
        member -> {
          if (member.name().equals(name)) {
            visitor.visit(member);
          }
        });
  }

  private void readTables(RunFiles.Member member) throws IOException, FormatException {
    if (unicast.contains(member.name())) {
      readLines(member, dumps.unicast());
      dumps.endOfFile();
    } else if (multicast.contains(member.name())) {
      readLines(member, dumps.multicast(source(member)));
    }
  }

  private void readTopology(RunFiles.Member member) throws IOException, FormatException {
    if (!RunFiles.named(member.name(), ".lst")) {
      member.content().read(in -> topology = TopologyFile.read(source(member), in));
      return;
    }
    SubnetList list = new SubnetList(dumps::lmc);
    readLines(member, list);
    topology = list.finish(source(member));
    if (list.inactive() > 0) {
      notes.add("Left out, since not Active: " + Text.count(list.inactive(), "cable"));
    }
  }

  private void readLines(RunFiles.Member member, Line.Handler handler)
      throws IOException, FormatException {
    member.readLines(source(member), line -> handler.accept(line.withoutEscapes()));
  }

  private String source(RunFiles.Member member) {
    return folder + "/" + member.name();
  }
}
