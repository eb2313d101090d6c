package io.fabricbeans.formats;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.CounterSample;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Lid;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Topology;
import java.io.IOException;
import java.io.Writer;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A topology as one line of JSON.
 *
 * @param names what each node is called
 * @param simulated whether the fabric is made up
 * @param samples the counters to show with each port; if empty, ports have no such member
 */
public record TopologyJson(
    Topology topology,
    Function<Guid, String> names,
    boolean simulated,
    Map<PortId, CounterSample> samples) {
  // Pure ASCII keeps a description's invisible characters from a terminal, in any locale.
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
          .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
          .build();

  /** Streams the document, and leaves the writer open. */
  public void write(Writer out) throws IOException {
    try (JsonGenerator json = JSON.createGenerator(out)) {
      json.writeStartObject();
      json.writeBooleanField("simulated", simulated);
      json.writeBooleanField("complete", topology.unresponsive().isEmpty());
      json.writeFieldName("origin");
      writeId(json, topology.origin());
      json.writeArrayFieldStart("nodes");
      for (Node node : topology.nodes().values()) {
        writeNode(json, node);
      }
      json.writeEndArray();
      json.writeArrayFieldStart("links");
      for (Link link : topology.links().toList()) {
        writeLink(json, link);
      }
      json.writeEndArray();
      json.writeArrayFieldStart("unresponsive");
      for (PortId port : new TreeSet<>(topology.unresponsive())) {
        writeId(json, port);
      }
      json.writeEndArray();
      json.writeArrayFieldStart("duplicates");
      for (Topology.DuplicateGuid duplicate : topology.duplicates()) {
        json.writeStartObject();
        json.writeStringField("guid", duplicate.guid().toString());
        json.writeFieldName("behind");
        writeId(json, duplicate.behind());
        json.writeEndObject();
      }
      json.writeEndArray();
      json.writeEndObject();
      json.writeRaw('\n');
    }
  }

  private void writeNode(JsonGenerator json, Node node) throws IOException {
    json.writeStartObject();
    json.writeStringField("guid", node.guid().toString());
    json.writeStringField("type", node.kind().label());
    json.writeStringField("name", names.apply(node.guid()));
    json.writeStringField("description", node.description());
    json.writeStringField("systemImageGuid", node.hardware().systemImageGuid().toString());
    json.writeNumberField("vendorId", node.hardware().vendorId());
    json.writeNumberField("deviceId", node.hardware().deviceId());
    json.writeNumberField("portCount", node.hardware().portCount());
    json.writeArrayFieldStart("ports");
    for (Port port : node.ports()) {
      writePort(json, port);
    }
    json.writeEndArray();
    json.writeEndObject();
  }

  private void writePort(JsonGenerator json, Port port) throws IOException {
    Lid lid = port.address().lid();
    json.writeStartObject();
    json.writeNumberField("port", port.id().number());
    json.writeStringField("portGuid", port.address().portGuid().toString());
    json.writeObjectField("lid", lid == null ? null : Integer.toUnsignedLong(lid.value()));
    json.writeNumberField("lmc", port.address().lmc());
    json.writeStringField("state", port.link().state().toString());
    json.writeStringField("physicalState", port.link().physicalState().toString());
    writeRate(json, port.link().rate());
    json.writeFieldName("peer");
    writeId(json, port.peer());
    if (!samples.isEmpty()) {
      json.writeFieldName("rawCounters");
      writeCounters(json, samples.get(port.id()));
    }
    json.writeEndObject();
  }

  private void writeLink(JsonGenerator json, Link link) throws IOException {
    json.writeStartObject();
    json.writeFieldName("from");
    writeId(json, link.first());
    json.writeFieldName("to");
    writeId(json, link.second());
    writeRate(json, requireNonNull(topology.port(link.first())).link().rate());
    json.writeEndObject();
  }

  private static void writeRate(JsonGenerator json, @Nullable LinkRate rate) throws IOException {
    json.writeObjectField("width", rate == null ? null : rate.width().label());
    json.writeObjectField("speed", rate == null ? null : rate.speed().label());
    json.writeObjectField("rateGbps", rate == null || !rate.known() ? null : rate.nominalGbps());
  }

  private static void writeCounters(JsonGenerator json, @Nullable CounterSample sample)
      throws IOException {
    if (sample == null) {
      json.writeNull();
      return;
    }
    json.writeStartObject();
    for (Counter counter : sample.layout().counters()) {
      json.writeNumberField(counter.label(), sample.exact(counter));
    }
    json.writeEndObject();
  }

  private static void writeId(JsonGenerator json, @Nullable PortId id) throws IOException {
    if (id == null) {
      json.writeNull();
      return;
    }
    json.writeStartObject();
    json.writeStringField("guid", id.node().toString());
    json.writeNumberField("port", id.number());
    json.writeEndObject();
  }
}
