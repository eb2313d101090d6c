package io.fabricbeans.cli;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.fabricbeans.app.Version;
import io.fabricbeans.app.settings.SetupException;
import io.fabricbeans.formats.SheetRow;
import io.fabricbeans.formats.TopologyFile;
import io.fabricbeans.jmx.Publisher;
import io.fabricbeans.monitor.Fabrics;
import io.fabricbeans.queries.AuditReport;
import io.fabricbeans.snapshot.baseline.Plans;
import io.fabricbeans.state.saved.SnapshotFile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.management.InstanceNotFoundException;
import javax.management.JMException;
import javax.management.MBeanParameterInfo;
import javax.management.MBeanServer;
import javax.management.MBeanServerFactory;
import javax.management.ObjectName;
import javax.management.RuntimeMBeanException;
import org.jolokia.core.service.serializer.SerializeOptions;
import org.jolokia.json.JSONObject;
import org.jolokia.service.serializer.JolokiaSerializer;
import org.jspecify.annotations.Nullable;

/** The MBeans of fabrics in this process, which answer just as they would through Jolokia. */
final class InProcessClient implements BeanClient, AutoCloseable {
  private final ObjectMapper json = new ObjectMapper();
  private final JolokiaSerializer serializer = new JolokiaSerializer();
  private final MBeanServer server = MBeanServerFactory.newMBeanServer();
  private final Fabrics fabrics;
  private final Publisher publisher;

  /** The caller keeps owning the fabrics, which may be live or saved. */
  InProcessClient(Fabrics fabrics) {
    this.fabrics = fabrics;
    this.publisher = Publisher.withoutNodes(server, fabrics, Version.current());
  }

  @Override
  public JsonNode read(String mbean, String attribute) {
    return answer(() -> values(new ObjectName(mbean), attribute));
  }

  @Override
  public JsonNode invoke(String mbean, String operation, Object... arguments) {
    return answer(() -> call(new ObjectName(mbean), operation, arguments));
  }

  @Override
  public String baseline(String fabric) throws IOException {
    StringBuilder text = new StringBuilder();
    TopologyFile.write(
        Plans.topologyOf(fabrics.named(fabric).orElseThrow().snapshot().inventory()), text);
    return text.toString();
  }

  @Override
  public byte[] snapshot(String fabric) {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    try {
      SnapshotFile.write(fabrics.named(fabric).orElseThrow().saved(), Version.current(), file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return file.toByteArray();
  }

  @Override
  public JsonNode audit(String fabric, List<SheetRow> plan) {
    return json.valueToTree(AuditReport.of(fabrics.named(fabric).orElseThrow().situation(), plan));
  }

  @Override
  public String holder() {
    return fabrics.live() ? "this host" : "the file";
  }

  @Override
  public void close() {
    publisher.close();
  }

  private @Nullable Object values(ObjectName name, String attribute) throws JMException {
    if (!name.isPattern()) {
      return server.getAttribute(name, attribute);
    }
    Map<String, Object> byBean = new TreeMap<>();
    MBeanServer all = MBeanServerFactory.newMBeanServer();
    try (Publisher unused = new Publisher(all, fabrics, Version.current())) {
      for (ObjectName bean : all.queryNames(name, null)) {
        byBean.put(
            bean.getCanonicalName(),
            Collections.singletonMap(attribute, all.getAttribute(bean, attribute)));
      }
    }
    return byBean;
  }

  private Object call(ObjectName bean, String operation, Object[] given) throws JMException {
    MBeanParameterInfo[] parameters =
        Stream.of(server.getMBeanInfo(bean).getOperations())
            .filter(
                each ->
                    each.getName().equals(operation) && each.getSignature().length == given.length)
            .findFirst()
            .orElseThrow()
            .getSignature();
    String[] types = Stream.of(parameters).map(MBeanParameterInfo::getType).toArray(String[]::new);
    Object[] arguments = new Object[given.length];
    Arrays.setAll(arguments, i -> serializer.deserialize(types[i], given[i]));
    return server.invoke(bean, operation, arguments, types);
  }

  private JsonNode answer(Question question) {
    try {
      JSONObject answer = new JSONObject();
      answer.put(
          "value", serializer.serialize(question.ask(), List.of(), SerializeOptions.DEFAULT));
      // Through text, so that numbers keep the form in which a daemon gives them.
      return json.readTree(answer.toJSONString()).path("value");
    } catch (InstanceNotFoundException e) {
      throw new SetupException(holder() + " has no MBean " + e.getMessage());
    } catch (RuntimeMBeanException e) {
      RuntimeException cause = e.getTargetException();
      boolean refusal =
          cause instanceof IllegalArgumentException || cause instanceof IllegalStateException;
      throw refusal ? new SetupException("" + cause.getMessage()) : e;
    } catch (JMException | JsonProcessingException e) {
      throw new IllegalStateException(e);
    }
  }

  private interface Question {
    @Nullable Object ask() throws JMException;
  }
}
