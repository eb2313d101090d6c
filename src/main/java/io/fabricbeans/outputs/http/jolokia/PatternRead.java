package io.fabricbeans.outputs.http.jolokia;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonSerializable;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.jsontype.TypeSerializer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.management.Attribute;
import javax.management.InstanceNotFoundException;
import javax.management.JMException;
import javax.management.MBeanAttributeInfo;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.jolokia.core.service.serializer.SerializeOptions;
import org.jolokia.server.core.config.ConfigKey;
import org.jolokia.server.core.request.JolokiaReadRequest;
import org.jolokia.server.core.service.serializer.Serializer;
import org.jspecify.annotations.Nullable;

/** The value of a read by pattern, which reads each MBean only as it is written out. */
final class PatternRead extends JsonSerializable.Base {
  private final MBeanServer server;
  private final List<ObjectName> names;
  private final JolokiaReadRequest request;
  private final Serializer serializer;

  PatternRead(
      MBeanServer server,
      List<ObjectName> names,
      JolokiaReadRequest request,
      Serializer serializer) {
    this.server = server;
    this.names = names;
    this.request = request;
    this.serializer = serializer;
  }

  /** A path and the options that truncate apply to the whole result, which Jolokia must build. */
  static boolean canStream(JolokiaReadRequest request) {
    return (request.getPathParts() == null || request.getPathParts().isEmpty())
        && request.getParameterAsInt(ConfigKey.MAX_DEPTH) == 0
        && request.getParameterAsInt(ConfigKey.MAX_COLLECTION_SIZE) == 0
        && request.getParameterAsInt(ConfigKey.MAX_OBJECTS) == 0;
  }

  /** The attributes of one MBean that the request asks for; none if there is no such MBean. */
  static List<String> attributes(MBeanServer server, ObjectName name, JolokiaReadRequest request) {
    List<String> wanted =
        request.isMultiAttributeMode()
            ? request.getAttributeNames()
            : Collections.singletonList(request.getAttributeName());
    List<String> found = new ArrayList<>();
    try {
      for (MBeanAttributeInfo attribute : server.getMBeanInfo(name).getAttributes()) {
        if (attribute.isReadable() && (wanted.isEmpty() || wanted.contains(attribute.getName()))) {
          found.add(attribute.getName());
        }
      }
      return found;
    } catch (JMException e) {
      return List.of();
    }
  }

  @Override
  public void serialize(JsonGenerator json, SerializerProvider provider) throws IOException {
    SerializeOptions options =
        new SerializeOptions.Builder()
            .serializeLong(request.getParameter(ConfigKey.SERIALIZE_LONG))
            .faultHandler(request.getValueFaultHandler())
            .build();
    json.writeStartObject();
    for (ObjectName name : names) {
      Map<String, @Nullable Object> values = read(name, options);
      if (!values.isEmpty()) {
        provider.defaultSerializeField(request.getOrderedObjectName(name), values, json);
      }
    }
    json.writeEndObject();
  }

  @Override
  public void serializeWithType(
      JsonGenerator json, SerializerProvider provider, TypeSerializer type) throws IOException {
    serialize(json, provider);
  }

  private Map<String, @Nullable Object> read(ObjectName name, SerializeOptions options)
      throws IOException {
    Map<String, @Nullable Object> values = new LinkedHashMap<>();
    try {
      String[] wanted = attributes(server, name, request).toArray(String[]::new);
      for (Attribute attribute : server.getAttributes(name, wanted).asList()) {
        values.put(attribute.getName(), serializer.serialize(attribute.getValue(), null, options));
      }
      return values;
    } catch (InstanceNotFoundException e) {
      return Map.of(); // It went after the pattern was matched.
    } catch (JMException e) {
      throw new IOException("cannot read " + name, e);
    }
  }
}
