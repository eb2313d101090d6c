package io.fabricbeans.state.saved;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import io.fabricbeans.formats.FormatException;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Takes out of saved fabrics what tells whose they are. It copies them through the snapshot format,
 * so it meets every GUID and every string that a file can hold. A string that is not listed here is
 * withheld: a sentence may name anything, and the checks word their findings anew.
 */
public final class Anonymizer {
  private static final String WITHHELD = "withheld";

  /** Records, and components of records, whose text is the same at every site. */
  private static final Set<String> KEPT =
      Set.of(
          "Header",
          "ModelAndFirmware",
          "FecMode",
          "Speed",
          "Tolerated",
          "Timed",
          "CableIdentity",
          "KnownDevice",
          "Supply",
          "PortDiagnostics",
          "RequestRecord",
          "FabricEvent.type",
          "SavedTest.name",
          "RoutingLine.notOffered",
          "EngineFallback",
          "Coverage.noun",
          "Remark.kind",
          "Location.height",
          "End.height");

  private static final Pattern IN_AN_ID = Pattern.compile("0x\\p{XDigit}{16}|(?<=/host:)[^/]+");

  private final Pseudonyms pseudonyms = new Pseudonyms();
  private final SimpleModule module = new SimpleModule("anonymizer");

  /** Whatever it is given later, the same original gets the same stand-in. */
  public Anonymizer(List<SavedFabric> fabrics) throws IOException {
    replace(Guid.class, (guid, out) -> pseudonyms.guid(guid).toString());
    replace(
        PortId.class,
        (port, out) -> new PortId(pseudonyms.guid(port.node()), port.number()).toString());
    replace(String.class, (text, out) -> text(text, out.getOutputContext()));
    for (SavedFabric fabric : fabrics) {
      SnapshotFile.write(fabric, "", mapper(), OutputStream.nullOutputStream());
    }
    pseudonyms.rank();
  }

  /** Whether the fabric has been through an anonymizer. */
  public static boolean hasMade(SavedFabric fabric) {
    return fabric.snapshot().topology().nodes().keySet().stream().anyMatch(Pseudonyms::isStandIn);
  }

  public SavedFabric of(SavedFabric fabric) throws IOException, FormatException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    SnapshotFile.write(fabric, "", mapper(), packed);
    return SnapshotFile.read(packed.toByteArray(), "an anonymized snapshot");
  }

  /**
   * Copies records that belong with the fabrics, such as findings or the rows of a cabling plan.
   */
  public <T extends Record> List<T> of(List<T> records, Class<T> type) throws IOException {
    return SnapshotJson.forOneFile()
        .readerForListOf(type)
        .readValue(mapper().writeValueAsBytes(records));
  }

  private JsonMapper mapper() {
    JsonMapper mapper = SnapshotJson.forOneFile();
    mapper.registerModule(module);
    return mapper;
  }

  private String text(String text, JsonStreamContext place) {
    JsonStreamContext owner = place;
    while (owner != null && !(owner.getCurrentValue() instanceof Record)) {
      owner = owner.getParent();
    }
    if (owner == null || text.isEmpty()) {
      // The name of a kind of line.
      return text;
    }
    String record = owner.getCurrentValue().getClass().getSimpleName();
    String component = record + "." + owner.getCurrentName();
    return switch (component) {
      case "NodeLine.description",
          "KnownNode.description",
          "KnownNode.host",
          "ReachLine.names",
          "OfHost.name",
          "Location.rack",
          "Silence.target",
          "ComponentHealth.name",
          "End.rack" ->
          pseudonyms.name(text);
      case "End.device", "End.adapter" ->
          Guid.parse(text)
              .map(guid -> "" + pseudonyms.guid(guid))
              .orElseGet(() -> pseudonyms.name(text));
      case "End.port" -> Guid.parse(text).map(guid -> "" + pseudonyms.guid(guid)).orElse(text);
      // In a workbook, the name of the sheet comes first.
      case "SheetRow.row" -> text.substring(Math.max(0, text.lastIndexOf("row ")));
      case "FabricLine.name" -> pseudonyms.fabric(text);
      case "CableIdentity.serialNumber",
          "KnownDevice.serialNumber",
          "Supply.serialNumber",
          "PortDiagnostics.formerSerial" ->
          pseudonyms.serial(text);
      case "Silence.who", "DisabledPort.who", "FabricEvent.who" -> pseudonyms.user(text);
      case "Finding.part", "Alert.members" -> id(text);
      case "RequestRecord.answer", "RequestRecord.refusal" -> pseudonyms.reply(text);
      default -> KEPT.contains(record) || KEPT.contains(component) ? text : WITHHELD;
    };
  }

  /** A finding's id, or a part of one. */
  private String id(String text) {
    return IN_AN_ID
        .matcher(text)
        .replaceAll(match -> Matcher.quoteReplacement(pseudonyms.name(match.group())));
  }

  private <T> void replace(Class<T> type, BiFunction<T, JsonGenerator, String> standIn) {
    module.addSerializer(
        type,
        SnapshotJson.<T>serializer(
            (value, out, provider) -> out.writeString(standIn.apply(value, out))));
    module.addKeySerializer(
        type,
        SnapshotJson.<T>serializer(
            (value, out, provider) -> out.writeFieldName(standIn.apply(value, out))));
  }
}
