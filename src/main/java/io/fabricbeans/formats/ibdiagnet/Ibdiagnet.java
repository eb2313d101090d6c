package io.fabricbeans.formats.ibdiagnet;

import io.fabricbeans.formats.FormatException;
import io.fabricbeans.formats.ForwardingDumps;
import io.fabricbeans.formats.Line;
import io.fabricbeans.formats.RunFiles;
import io.fabricbeans.model.BitErrors;
import io.fabricbeans.model.CounterSample;
import io.fabricbeans.model.FecMode;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Management;
import io.fabricbeans.model.NodeReading;
import io.fabricbeans.model.PKeyTable;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.PortReading;
import io.fabricbeans.model.Readings;
import io.fabricbeans.model.Survey;
import io.fabricbeans.model.SwitchTables;
import io.fabricbeans.model.Text;
import io.fabricbeans.model.Topology;
import io.fabricbeans.model.WaitTick;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads an output folder of ibdiagnet2, an archive of one, or its {@code .db_csv} alone. */
public final class Ibdiagnet {
  private static final String DATABASE = ".db_csv";
  private static final String CABLES = ".cables";
  private static final String BIT_ERRORS = ".net_dump_ext";
  private static final String PARTITIONS = ".pkey";
  private static final String UNICAST = ".fdbs";
  private static final String MULTICAST = ".mcfdbs";

  /**
   * Files that state no date are dated by their last change, which differs a little within a run.
   */
  private static final Duration ONE_RUN = Duration.ofMinutes(10);

  /**
   * What a run found.
   *
   * @param survey its management has no latency, since ibdiagnet does not time the subnet
   *     administrator
   * @param askedManagers whether it looked for subnet managers, so that a list of none is a fault
   * @param tables empty unless it was told to write them
   * @param notes sentences on what was left out, and why
   */
  public record Run(
      Instant takenAt,
      Survey survey,
      Readings readings,
      boolean askedManagers,
      Map<Guid, SwitchTables> tables,
      Map<PortId, PKeyTable> keys,
      List<String> notes) {}

  private final Path path;
  private final TopologyTables topologyTables = new TopologyTables();
  private final DeviceTables devices = new DeviceTables();
  private final CounterColumns counterColumns = new CounterColumns();
  private final CablesFile cablesFile = new CablesFile();
  private final BitErrorsFile bitErrorsFile = new BitErrorsFile();
  private final PartitionKeys partitionKeys = new PartitionKeys();
  private final ForwardingDumps dumps = new ForwardingDumps();
  private final Map<PortId, CounterSample> samples = new HashMap<>();
  private final Map<PortId, Map<String, Integer>> errorDetails = new HashMap<>();
  private final Map<PortId, Integer> tickCodes = new HashMap<>();
  private final Map<PortId, FecMode> fecModes = new HashMap<>();
  private final Map<PortId, ListedCable> cables = new HashMap<>();
  private final Map<String, RunFile> files = new HashMap<>();
  private final List<String> notes = new ArrayList<>();
  private String date = "";

  private Ibdiagnet(Path path) {
    this.path = path;
  }

  /** Whether this is named as a {@code .db_csv} is, or is a folder or an archive that holds one. */
  public static boolean recognizes(Path path) throws FormatException {
    return RunFiles.holdsFiles(path) ? !databases(path).isEmpty() : RunFiles.named(path, DATABASE);
  }

  public static Run read(Path path) throws FormatException {
    return new Ibdiagnet(path).read();
  }

  private Run read() throws FormatException {
    String database = alone() ? String.valueOf(path.getFileName()) : findDatabase();
    String stem = database.substring(0, Math.max(0, database.length() - DATABASE.length()));
    DbCsv tables = new DbCsv(handlers());
    RunFiles.forEach(
        path,
        member -> {
          if (member.name().equals(database)) {
            files.put(DATABASE, RunFile.read(source(database), member, tables));
            tables.finish(source(database));
          } else if (member.name().startsWith(stem)) {
            readCompanion(member, member.name().substring(stem.length()));
          }
        });
    RunFile main = files.get(DATABASE);
    if (main == null) {
      throw new FormatException(source(database), "no such file");
    }
    main.state(date);
    if (!main.statesItsDate()) {
      notes.add(main.name() + " states no date, so the time of its last change is used");
    }
    if (!tables.complaints().isEmpty()) {
      notes.add(
          "ibdiagnet lists the errors that it found itself in "
              + Text.some(tables.complaints(), each -> each)
              + ", which are not read");
    }
    return run(topologyTables.topology(source(database)), main.date(), tables.has("SM_INFO"));
  }

  private boolean alone() {
    return !RunFiles.holdsFiles(path);
  }

  private String source(String member) {
    return alone() ? path.toString() : path + "/" + member;
  }

  /** Subfolders may hold other runs, so only the databases that lie least deep are given. */
  private static List<String> databases(Path path) throws FormatException {
    List<String> names = new ArrayList<>();
    RunFiles.forEach(path, member -> names.add(member.name()));
    return RunFiles.uppermost(
        names.stream().filter(name -> RunFiles.named(name, DATABASE) && !RunFiles.isHidden(name)));
  }

  private String findDatabase() throws FormatException {
    List<String> uppermost = databases(path);
    if (uppermost.isEmpty()) {
      throw new FormatException(path.toString(), "holds no " + DATABASE + " file of ibdiagnet2");
    }

    if (uppermost.size() > 1) {
      throw new FormatException(
          path.toString(),
          "holds several runs, so give one of them alone: " + Text.some(uppermost, each -> each));
    }
    return uppermost.get(0);
  }

  /** Reads a text file that has the database's name with another ending, if it is of use. */
  private void readCompanion(RunFiles.Member member, String ending)
      throws IOException, FormatException {
    String source = source(member.name());
    Line.Handler handler =
        switch (ending) {
          case CABLES -> cablesFile;
          case BIT_ERRORS -> bitErrorsFile;
          case PARTITIONS -> partitionKeys;
          case UNICAST -> dumps.unicast();
          case MULTICAST -> dumps.multicast(source);
          default -> null;
        };
    if (handler == null) {
      return;
    }
    RunFile file =
        RunFile.read(
            source,
            member,
            line -> {
              if (!line.isComment()) {
                handler.accept(line);
              }
            });
    if (file.cut() || member.bytes() == 0) {
      throw new FormatException(
          source,
          "the file is cut: its last line, 'File closed at', is missing. The "
              + DATABASE
              + " can be opened alone");
    }
    dumps.endOfFile();
    files.put(ending, file);
  }

  private Map<String, DbCsv.RowHandler> handlers() {
    Map<String, DbCsv.RowHandler> handlers = new HashMap<>(devices.handlers());
    handlers.put("RUN_INFO", row -> date = row.raw("date"));
    handlers.put("NODES", topologyTables::node);
    handlers.put("LINKS", topologyTables::link);
    handlers.put("PKEY", partitionKeys::row);
    handlers.put("SM_INFO", topologyTables::manager);
    handlers.put(
        "PORTS",
        row -> {
          topologyTables.port(row);
          put(fecModes, row, LinkCodes.fec(row));
        });
    handlers.put(
        "PM_INFO",
        row -> {
          put(samples, row, counterColumns.sample(row));
          put(errorDetails, row, CounterColumns.details(row));
        });
    handlers.put("PM_PORT_SAMPLES_CONTROL", row -> put(tickCodes, row, row.upTo(0xFF, "tick")));
    handlers.put("CABLE_INFO", row -> put(cables, row, ListedCable.of(row)));
    return handlers;
  }

  private static <T> void put(Map<PortId, T> byPort, Cells row, @Nullable T value)
      throws FormatException {
    if (value != null) {
      byPort.put(row.port(), value);
      TopologyTables.limit(row.line(), byPort.size());
    }
  }

  private Run run(Topology topology, Instant at, boolean askedManagers) throws FormatException {
    long millis = at.toEpochMilli();
    samples.keySet().removeIf(id -> topology.port(id) == null);
    samples.replaceAll((id, sample) -> sample.at(millis));
    boolean cablesOfRun =
        ofSameRun(
            CABLES,
            at,
            "its cables' names and serial numbers are shown as they were then, and their light and"
                + " temperatures are left out");
    Map<PortId, BitErrors> bitErrors =
        ofSameRun(BIT_ERRORS, at, "its bit error rates are left out")
            ? bitErrorsFile.ports()
            : Map.of();
    Map<PortId, PortReading> readings = new HashMap<>();
    int dark = 0;
    for (Port port : topology.ports().toList()) {
      PortId id = port.id();
      ListedCable cable = cableAt(port, cablesOfRun);
      if (cable != null && cable.dark() && port.link().up()) {
        cable = cable.withoutReceivedLight();
        dark++;
      }
      if (port.link().up() || cable != null) {
        readings.put(
            id,
            new PortReading(
                millis,
                port.link().up() ? fecModes.get(id) : null,
                port.link().up() ? at(port, bitErrors) : null,
                null,
                null,
                errorDetails.get(id),
                cable == null ? null : cable.identity(),
                cable == null ? null : cable.sensors(),
                null,
                null));
      }
    }
    if (dark > 0) {
      notes.add(
          "The received light of "
              + Text.count(dark, "port")
              + " is left out: it shows no light on a link that is up");
    }
    Map<Guid, NodeReading> nodes = devices.readings(topology, millis);
    return new Run(
        at,
        new Survey(
            topology,
            samples,
            new Management(topologyTables.managers(topology), null, false),
            0,
            null,
            Set.of(),
            ticks(topology)),
        new Readings(nodes, readings, 0, nodes.keySet()),
        askedManagers,
        tables(topology, at),
        keys(topology, at),
        List.copyOf(notes));
  }

  private Map<Guid, SwitchTables> tables(Topology topology, Instant at) throws FormatException {
    if (!ofSameRun(MULTICAST, at, "its multicast tables are left out")) {
      dumps.leaveOutMulticast();
    }
    return files.containsKey(UNICAST)
            && ofSameRun(UNICAST, at, "its forwarding tables are left out")
        ? dumps.tables(path.toString(), topology)
        : Map.of();
  }

  private Map<PortId, PKeyTable> keys(Topology topology, Instant at) {
    if (!partitionKeys.inTable() && !partitionKeys.fileUnderstood()) {
      notes.add(
          "The partitions of "
              + PARTITIONS
              + " are left out: not all their members are understood");
      return Map.of();
    }
    return partitionKeys.inTable() || ofSameRun(PARTITIONS, at, "its partitions are left out")
        ? partitionKeys.tables(topology)
        : Map.of();
  }

  private List<WaitTick.OfModel> ticks(Topology topology) {
    return topology.nodes().values().stream()
        .flatMap(
            node ->
                node.ports().stream()
                    .flatMap(port -> Stream.ofNullable(tickCodes.get(port.id())))
                    .flatMap(code -> Stream.ofNullable(WaitTick.told(node.hardware(), code))))
        .distinct()
        .toList();
  }

  /** The text file tells more than the table does, unless it is of another run. */
  private @Nullable ListedCable cableAt(Port port, boolean fileOfRun) {
    ListedCable inFile = at(port, cablesFile.cables());
    ListedCable inTable = cables.get(port.id());
    if (inFile == null || (!fileOfRun && inTable != null)) {
      return inTable;
    }
    return fileOfRun ? inFile : new ListedCable(inFile.identity(), null);
  }

  /** The text files name a port by its own GUID or by its node's. */
  private static <T> @Nullable T at(Port port, Map<PortId, T> listed) {
    T byPortGuid = listed.get(new PortId(port.address().portGuid(), port.id().number()));
    return byPortGuid != null ? byPortGuid : listed.get(port.id());
  }

  /** ibdiagnet overwrites only the files that a run writes, so a folder mixes runs. */
  private boolean ofSameRun(String ending, Instant at, String consequence) {
    RunFile file = files.get(ending);
    Duration older = file == null ? Duration.ZERO : Duration.between(file.date(), at);
    if (file == null || older.abs().compareTo(ONE_RUN) <= 0) {
      return true;
    }
    Duration apart = older.abs();
    notes.add(
        file.name()
            + " is of another run, "
            + (apart.toDays() > 0
                ? Text.count(apart.toDays(), "day")
                : Text.count(apart.toMinutes(), "minute"))
            + (older.isNegative() ? " newer (" : " older (")
            + file.date().truncatedTo(ChronoUnit.SECONDS)
            + "): "
            + consequence);
    return false;
  }
}
