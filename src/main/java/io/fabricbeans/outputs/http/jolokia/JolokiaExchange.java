package io.fabricbeans.outputs.http.jolokia;

import io.fabricbeans.access.HeavyReads;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import javax.management.MBeanServer;
import javax.management.MalformedObjectNameException;
import javax.management.ObjectName;
import org.jolokia.json.JSONObject;
import org.jolokia.server.core.config.ConfigKey;
import org.jolokia.server.core.http.HttpRequestHandler;
import org.jolokia.server.core.request.BadRequestException;
import org.jolokia.server.core.request.EmptyResponseException;
import org.jolokia.server.core.request.JolokiaExecRequest;
import org.jolokia.server.core.request.JolokiaListRequest;
import org.jolokia.server.core.request.JolokiaReadRequest;
import org.jolokia.server.core.request.JolokiaRequest;
import org.jolokia.server.core.request.JolokiaSearchRequest;
import org.jolokia.server.core.service.serializer.Serializer;
import org.jolokia.server.core.util.RequestType;
import org.jspecify.annotations.Nullable;

/** One HTTP request to Jolokia. Each command in it is vetted and priced before it runs. */
final class JolokiaExchange extends HttpRequestHandler implements AutoCloseable {
  private final MBeanServer guarded;
  private final boolean mayOperate;
  private final ReadBudget budget;

  JolokiaExchange(
      JolokiaAgent agent,
      MBeanServer guarded,
      boolean mayOperate,
      ReadLimits limits,
      HeavyReads heavyReads) {
    super(agent.context());
    this.guarded = guarded;
    this.mayOperate = mayOperate;
    this.budget = new ReadBudget(limits, heavyReads);
  }

  @Override
  protected JSONObject executeRequest(JolokiaRequest request)
      throws BadRequestException, EmptyResponseException {
    JolokiaAgent.GUARDED.set(guarded);
    try {
      vet(request);
      if (request instanceof JolokiaReadRequest read && read.getObjectName().isPattern()) {
        return patternRead(read);
      }
      price(request);
      boolean mayWait =
          mayOperate
              && request instanceof JolokiaExecRequest exec
              && !HeavyReads.isLarge("" + exec.getOperation());
      JSONObject answer =
          mayWait
              ? budget.outOfTurn(() -> super.executeRequest(request))
              : super.executeRequest(request);
      if (request instanceof JolokiaExecRequest) {
        budget.spent(answer.get("value"));
      }
      return answer;
    } catch (SecurityException e) {
      return error(403, e, request);
    } catch (ReadBudget.TooLargeException e) {
      return error(413, e, request);
    } catch (HeavyReads.BusyException e) {
      return error(503, e, request);
    } finally {
      JolokiaAgent.GUARDED.remove();
    }
  }

  JSONObject error(int status, Exception cause, @Nullable JolokiaRequest request) {
    return getErrorJSON(status, new Exception(cause.getMessage()), request);
  }

  @Override
  public void close() {
    budget.close();
  }

  private static void vet(JolokiaRequest request) {
    if (request.getType() == RequestType.WRITE) {
      throw new SecurityException("No attribute can be written remotely");
    }
    if (request.getType() == RequestType.NOTIFICATION) {
      throw new SecurityException("Notifications are offered over remote JMX, or see recentEvents");
    }
    if (request instanceof JolokiaExecRequest exec && exec.getObjectName().isPattern()) {
      throw new SecurityException("An operation is invoked on one MBean, not on a pattern");
    }
  }

  private void price(JolokiaRequest request) {
    if (request instanceof JolokiaReadRequest read) {
      budget.hold(PatternRead.attributes(guarded, read.getObjectName(), read).size() + 1, "");
    } else if (request instanceof JolokiaSearchRequest search) {
      budget.hold(matches(search.getObjectName()).size(), ReadBudget.NARROW_PATTERN);
    } else if (request instanceof JolokiaListRequest list) {
      priceList(list);
    } else {
      if (request instanceof JolokiaExecRequest exec
          && HeavyReads.isLarge("" + exec.getOperation())) {
        budget.takeTurn();
      }
      budget.hold(ReadBudget.DESCRIPTION, "");
    }
  }

  private void priceList(JolokiaListRequest list) {
    List<String> path = Objects.requireNonNullElse(list.getPathParts(), List.of());
    ObjectName pattern;
    try {
      pattern = new ObjectName(segment(path, 0) + ":" + segment(path, 1));
    } catch (MalformedObjectNameException e) {
      return; // Jolokia says what is wrong with the path.
    }
    int depth = list.getParameterAsInt(ConfigKey.MAX_DEPTH);
    boolean namesOnly =
        list.getParameterAsBool(ConfigKey.LIST_CACHE)
            || ((depth == 1 || depth == 2) && !list.getParameterAsBool(ConfigKey.OPEN_TYPES));
    long beans = matches(pattern).size();
    if (depth == 1 && namesOnly) {
      budget.hold(ReadBudget.DESCRIPTION, "");
    } else if (namesOnly) {
      budget.hold(beans + 20L * ReadBudget.DESCRIPTION, ReadBudget.NARROW_PATTERN);
    } else {
      budget.hold(
          beans * ReadBudget.DESCRIPTION,
          "Add listCache=true or maxDepth=2, or list one MBean: list/DOMAIN/KEYS.");
    }
  }

  private static String segment(List<String> path, int index) {
    return index < path.size() && path.get(index) != null ? path.get(index) : "*";
  }

  private JSONObject patternRead(JolokiaReadRequest read)
      throws BadRequestException, EmptyResponseException {
    Set<ObjectName> names = matches(read.getObjectName());
    long values = 0;
    for (ObjectName name : names) {
      values += PatternRead.attributes(guarded, name, read).size();
      if (values > budget.mostStreamed()) {
        break;
      }
    }
    if (values == 0 || !PatternRead.canStream(read)) {
      budget.hold(values + names.size(), ReadBudget.NARROW_READ);
      return super.executeRequest(read);
    }
    budget.stream(values);
    budget.hold(names.size() / 4, ReadBudget.NARROW_PATTERN);
    JSONObject answer = new JSONObject();
    backendManager.addRequestToResponseIfNeeded(answer, read);
    Serializer serializer = jolokiaCtx.getMandatoryService(Serializer.class);
    answer.put("value", new PatternRead(guarded, List.copyOf(names), read, serializer));
    answer.put("status", 200);
    answer.put("timestamp", Instant.now().getEpochSecond());
    return answer;
  }

  private Set<ObjectName> matches(ObjectName name) {
    if (name.isPattern()) {
      budget.scan();
    }
    return guarded.queryNames(name, null);
  }
}
