package io.fabricbeans.formats.ibdiagnet;

import static java.util.Objects.requireNonNullElse;

import io.fabricbeans.formats.FormatException;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.NodeReading;
import io.fabricbeans.model.NodeReading.Fan;
import io.fabricbeans.model.NodeReading.Supply;
import io.fabricbeans.model.Topology;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gathers the tables about nodes' firmware, temperatures, fans and power supplies. */
final class DeviceTables {
  private static final int MOST_SENSOR = 255;
  private static final int MOST_SUPPLY = 31;
  private static final int MOST_RPM = 1_000_000;
  private static final Set<String> WELL = Set.of("ok", "good");

  private record FanLimits(@Nullable Integer lowest, @Nullable Integer highest) {}

  private static final class Told {
    @Nullable String firmware;
    @Nullable String psid;
    @Nullable String serialNumber;
    @Nullable String partNumber;
    @Nullable Long uptimeSeconds;
    @Nullable Double celsius;
    final Map<Integer, Integer> rpm = new TreeMap<>();
    final Map<Integer, FanLimits> fanLimits = new HashMap<>();
    final Map<Integer, Supply> supplies = new TreeMap<>();
    boolean suppliesUnclear;
  }

  private final Map<Guid, Told> nodes = new HashMap<>();

  Map<String, DbCsv.RowHandler> handlers() {
    return Map.of(
        "NODES_INFO",
        this::firmware,
        "GENERAL_INFO_SMP",
        this::firmware,
        "SYSTEM_GENERAL_INFORMATION",
        this::system,
        "TEMP_SENSING",
        this::temperature,
        "FANS_SPEED",
        this::fan,
        "FANS_THRESHOLDS",
        this::fanLimits,
        "POWER_SUPPLIES",
        this::supply);
  }

  private Told of(Cells row) throws FormatException {
    TopologyTables.limit(row.line(), nodes.size());
    return nodes.computeIfAbsent(row.node(), unused -> new Told());
  }

  private void firmware(Cells row) throws FormatException {
    Told told = of(row);
    // Old firmware has only the short form of its version.
    for (String prefix : List.of("fwinfo", "fwinfoextended")) {
      long major = requireNonNullElse(row.number(prefix + "major"), 0L);
      long minor = requireNonNullElse(row.number(prefix + "minor"), 0L);
      long patch = requireNonNullElse(row.number(prefix + "subminor"), 0L);
      String version = NodeReading.versionOf(major, minor, patch);
      told.firmware = version != null ? version : told.firmware;
    }
    if (row.columns().containsKey("fwinfopsid")) {
      String psid = row.text("fwinfopsid");
      told.psid = "UNKNOWN".equals(psid) ? null : psid;
      Long uptime = row.number("hwinfouptime");
      told.uptimeSeconds = uptime == null || uptime <= 0 || uptime >= 0xFFFFFFFFL ? null : uptime;
    }
  }

  private void system(Cells row) throws FormatException {
    Told told = of(row);
    told.serialNumber = row.text("serialnumber");
    told.partNumber = row.text("partnumber");
  }

  /** A sensor that is not there reads 0. */
  private void temperature(Cells row) throws FormatException {
    Double celsius = row.figure("currenttemperature");
    of(row).celsius = celsius == null || celsius == 0 ? null : celsius;
  }

  private void fan(Cells row) throws FormatException {
    if (row.text("fanspeed") != null) {
      of(row).rpm.put(row.upTo(MOST_SENSOR, "sensorindex"), row.upTo(MOST_RPM, "fanspeed"));
    }
  }

  private void fanLimits(Cells row) throws FormatException {
    int lowest = row.upTo(MOST_RPM, "minspeed");
    int highest = row.upTo(MOST_RPM, "maxspeed");
    of(row)
        .fanLimits
        .put(
            row.upTo(MOST_SENSOR, "sensorindex"),
            new FanLimits(lowest == 0 ? null : lowest, highest == 0 ? null : highest));
  }

  /** States are words. What a number in their place would mean is not published. */
  private void supply(Cells row) throws FormatException {
    Told told = of(row);
    String presence = word(row, "ispresent");
    String output = word(row, "dcstate");
    String fan = word(row, "fanstate");
    boolean present = "yes".equals(presence);
    if (present ? output == null : !"no".equals(presence)) {
      told.suppliesUnclear = true;
      return;
    }
    int number = row.upTo(MOST_SUPPLY, "psuindex");
    String status =
        Stream.of("DCState", "AlertState", "FanState", "TemperatureState")
            .map(name -> name + " " + requireNonNullElse(row.text(Cells.key(name)), "N/A"))
            .collect(Collectors.joining(", "));
    told.supplies.put(
        number,
        new Supply(
            number,
            present,
            present && WELL.contains(output),
            present && fan != null && !WELL.contains(fan),
            null,
            row.text("serialnumber"),
            null,
            status));
  }

  private static @Nullable String word(Cells row, String key) {
    String text = row.text(key);
    return text == null || text.isEmpty() || !Character.isLetter(text.charAt(0))
        ? null
        : text.toLowerCase(Locale.ROOT);
  }

  Map<Guid, NodeReading> readings(Topology topology, long atMillis) {
    Map<Guid, NodeReading> readings = new HashMap<>();
    nodes.forEach(
        (guid, told) -> {
          Node node = topology.node(guid);
          if (node != null) {
            readings.put(guid, reading(told, node.isSwitch(), atMillis));
          }
        });
    return readings;
  }

  /** An adapter's temperature is left out, since only switches are judged by theirs. */
  private static NodeReading reading(Told told, boolean isSwitch, long atMillis) {
    List<Fan> fans = new ArrayList<>();
    told.rpm.forEach(
        (number, rpm) -> {
          FanLimits limits = told.fanLimits.getOrDefault(number, new FanLimits(null, null));
          fans.add(new Fan(number, rpm, limits.lowest(), limits.highest(), false));
        });
    return new NodeReading(
        atMillis,
        told.firmware,
        told.psid,
        told.serialNumber,
        told.partNumber,
        told.uptimeSeconds,
        isSwitch ? told.celsius : null,
        null,
        fans.isEmpty() ? null : fans,
        told.supplies.isEmpty() || told.suppliesUnclear
            ? null
            : List.copyOf(told.supplies.values()));
  }
}
