package io.fabricbeans.outputs.http.jolokia;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectInstance;
import javax.management.ObjectName;
import org.jolokia.server.core.config.StaticConfiguration;
import org.jolokia.server.core.config.SystemPropertyMode;
import org.jolokia.server.core.request.BadRequestException;
import org.jolokia.server.core.request.EmptyResponseException;
import org.jolokia.server.core.request.JolokiaRequest;
import org.jolokia.server.core.request.NotChangedException;
import org.jolokia.server.core.restrictor.AllowAllRestrictor;
import org.jolokia.server.core.service.JolokiaServiceManagerFactory;
import org.jolokia.server.core.service.api.JolokiaContext;
import org.jolokia.server.core.service.api.JolokiaServiceManager;
import org.jolokia.server.core.service.impl.JulLogHandler;
import org.jolokia.server.core.service.request.AbstractRequestHandler;
import org.jolokia.server.core.util.jmx.SingleMBeanServerAccess;
import org.jolokia.service.jmx.api.CacheKeyProvider;
import org.jolokia.service.jmx.api.CommandHandler;
import org.jolokia.service.jmx.api.CommandHandlerManager;
import org.jolokia.service.serializer.JolokiaSerializer;
import org.jspecify.annotations.Nullable;

/**
 * Jolokia's machinery, with no MBeanServer of its own: each request is given its caller's guarded
 * one. That, and not a Jolokia restrictor, is what keeps the policy the same as for remote JMX.
 */
final class JolokiaAgent {
  /** The server for the request that this thread is handling. */
  static final ThreadLocal<MBeanServer> GUARDED = new ThreadLocal<>();

  private final JolokiaContext context;

  JolokiaAgent(MBeanServer server) {
    Map<String, String> settings =
        Map.of(
            "agentId", "fabricbeans",
            "disableDetectors", "true",
            "discoveryEnabled", "false",
            "allowErrorDetails", "false");
    JolokiaServiceManager services =
        JolokiaServiceManagerFactory.createJolokiaServiceManager(
            new StaticConfiguration(settings, new HashMap<>(), SystemPropertyMode.NEVER),
            new JulLogHandler("org.jolokia"),
            new AllowAllRestrictor());
    services.addService(new JolokiaSerializer());
    services.addService(new Commands());
    services.addService(new SharedDescriptions(server));
    context = services.start();
  }

  JolokiaContext context() {
    return context;
  }

  private static final class Commands extends AbstractRequestHandler {
    private @Nullable CommandHandlerManager handlers;

    Commands() {
      super("jmx", 0);
    }

    @Override
    public void init(JolokiaContext context) {
      handlers = new CommandHandlerManager(context);
    }

    @Override
    public boolean canHandle(JolokiaRequest request) {
      return true;
    }

    @Override
    public <R extends JolokiaRequest> Object handleRequest(R request, Object previous)
        throws IOException,
            JMException,
            NotChangedException,
            BadRequestException,
            EmptyResponseException {
      MBeanServer guarded = requireNonNull(GUARDED.get());
      CommandHandler<R> handler = requireNonNull(handlers).getCommandHandler(request.getType());
      return handler.handleAllServersAtOnce(request)
          ? handler.handleAllServerRequest(new SingleMBeanServerAccess(guarded), request, previous)
          : handler.handleSingleServerRequest(guarded, request);
    }
  }

  /** Lets {@code list?listCache=true} describe each kind of bean once. */
  private static final class SharedDescriptions extends CacheKeyProvider {
    private final MBeanServer server;

    SharedDescriptions(MBeanServer server) {
      super(0);
      this.server = server;
    }

    @Override
    public @Nullable String determineKey(ObjectInstance bean) {
      ObjectName name = bean.getObjectName();
      if (!name.getDomain().equals("fabricbeans")) {
        return null;
      }
      try {
        // Beans of one type may differ from one kind of fabric to another.
        int attributes = server.getMBeanInfo(name).getAttributes().length;
        return "fabricbeans:" + name.getKeyProperty("type") + ":" + attributes;
      } catch (JMException e) {
        return null;
      }
    }
  }
}
