package io.fabricbeans.access;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.management.Attribute;
import javax.management.AttributeList;
import javax.management.BadAttributeValueExpException;
import javax.management.BadBinaryOpValueExpException;
import javax.management.BadStringOperationException;
import javax.management.InstanceNotFoundException;
import javax.management.InvalidApplicationException;
import javax.management.JMException;
import javax.management.MBeanOperationInfo;
import javax.management.MBeanServer;
import javax.management.ObjectInstance;
import javax.management.ObjectName;
import javax.management.QueryExp;
import javax.management.ReflectionException;
import org.jspecify.annotations.Nullable;

/**
 * The MBeanServer as a remote caller has it. This is the one policy behind Jolokia and remote JMX:
 * whatever is not named here is refused.
 */
public final class GuardedServer implements InvocationHandler {
  private final MBeanServer server;
  private final String caller;
  private final Runnable checkLogin;
  private final Consumer<String> checkChange;

  private GuardedServer(
      MBeanServer server, String caller, Runnable checkLogin, Consumer<String> checkChange) {
    this.server = server;
    this.caller = caller;
    this.checkLogin = checkLogin;
    this.checkChange = checkChange;
  }

  /** What the session's role allows. */
  public static MBeanServer of(MBeanServer server, Session session) {
    return new GuardedServer(server, session.toString(), session::role, session::requireOperator)
        .proxy();
  }

  /** What a reader may do, whoever calls. {@code why} completes a refusal after the operation. */
  public static MBeanServer readOnly(MBeanServer server, String caller, String why) {
    Consumer<String> refuse =
        operation -> {
          throw new SecurityException(operation + " " + why);
        };
    return new GuardedServer(server, caller, () -> {}, refuse).proxy();
  }

  private MBeanServer proxy() {
    return (MBeanServer)
        Proxy.newProxyInstance(
            MBeanServer.class.getClassLoader(), new Class<?>[] {MBeanServer.class}, this);
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
    String call = method.getName();
    if (method.getDeclaringClass() == Object.class) {
      return call.equals("equals") ? proxy == arguments[0] : method.invoke(this);
    }
    checkLogin.run();
    MBeanServer guarded = (MBeanServer) proxy;
    return switch (call) {
      case "getDefaultDomain", "getMBeanCount", "getClassLoaderRepository" ->
          forward(method, arguments);
      case "getMBeanInfo",
          "getObjectInstance",
          "isInstanceOf",
          "getClassLoaderFor",
          "addNotificationListener",
          "removeNotificationListener" -> {
        shown(arguments[0]);
        yield forward(method, withoutListenerBean(arguments));
      }
      case "isRegistered" ->
          arguments[0] instanceof ObjectName name
              && Allowlist.shows(name)
              && server.isRegistered(name);
      case "getDomains" -> domains();
      case "queryNames" -> {
        Set<ObjectName> names = server.queryNames((ObjectName) arguments[0], null);
        names.removeIf(name -> !selected(guarded, name, (QueryExp) arguments[1]));
        yield names;
      }
      case "queryMBeans" -> {
        Set<ObjectInstance> beans = server.queryMBeans((ObjectName) arguments[0], null);
        beans.removeIf(bean -> !selected(guarded, bean.getObjectName(), (QueryExp) arguments[1]));
        yield beans;
      }
      case "getAttribute" -> attribute(shown(arguments[0]), (String) arguments[1]);
      case "getAttributes" -> attributes(shown(arguments[0]), (String[]) arguments[1]);
      case "invoke" -> {
        permit(shown(arguments[0]), (String) arguments[1]);
        yield Caller.runAs(
            caller,
            () ->
                server.invoke(
                    (ObjectName) arguments[0],
                    (String) arguments[1],
                    (Object[]) arguments[2],
                    (String[]) arguments[3]));
      }
      default -> throw new SecurityException(call + " is not allowed remotely");
    };
  }

  private void permit(ObjectName name, String operation) throws JMException {
    if (!Allowlist.ours(name)) {
      if (!Allowlist.isJvmRead(name, operation)) {
        throw new SecurityException(operation + " of " + name + " is not allowed remotely");
      }
      return;
    }
    List<MBeanOperationInfo> declared =
        Stream.of(server.getMBeanInfo(name).getOperations())
            .filter(info -> info.getName().equals(operation))
            .toList();
    if (declared.isEmpty()) {
      throw new ReflectionException(
          new NoSuchMethodException(operation), name + " has no operation " + operation);
    }
    boolean reads = declared.stream().allMatch(info -> info.getImpact() == MBeanOperationInfo.INFO);
    if (!reads) {
      checkChange.accept(operation);
    }
  }

  private static ObjectName shown(@Nullable Object argument) throws InstanceNotFoundException {
    if (argument instanceof ObjectName name && name.isPattern()) {
      throw new SecurityException("Name one MBean, not a pattern: " + name);
    }
    if (argument instanceof ObjectName name && Allowlist.shows(name)) {
      return name;
    }
    throw new InstanceNotFoundException(String.valueOf(argument));
  }

  /** Making one MBean the listener of another would change the server for everyone. */
  private static Object[] withoutListenerBean(Object[] arguments) {
    if (arguments.length > 1 && arguments[1] instanceof ObjectName) {
      throw new SecurityException("An MBean cannot be made a listener remotely");
    }
    return arguments;
  }

  /** Queries run against the guarded server, or they could probe the values that it hides. */
  private static boolean selected(MBeanServer guarded, ObjectName name, @Nullable QueryExp query) {
    if (query == null || !Allowlist.shows(name)) {
      return Allowlist.shows(name);
    }
    query.setMBeanServer(guarded);
    try {
      return query.apply(name);
    } catch (BadStringOperationException
        | BadBinaryOpValueExpException
        | BadAttributeValueExpException
        | InvalidApplicationException
        | RuntimeException e) {
      // As in any MBeanServer, an MBean that a query cannot be applied to does not match it.
      return false;
    } finally {
      query.setMBeanServer(null);
    }
  }

  private String[] domains() {
    return Stream.of(server.getDomains()).filter(Allowlist::showsDomain).toArray(String[]::new);
  }

  private @Nullable Object attribute(ObjectName name, String attribute) throws JMException {
    return Allowlist.isPath(name, attribute)
        ? ""
        : Allowlist.redact(name, attribute, server.getAttribute(name, attribute));
  }

  private AttributeList attributes(ObjectName name, String[] wanted) throws JMException {
    AttributeList values = server.getAttributes(name, wanted);
    if (!Allowlist.ours(name)) {
      values
          .asList()
          .replaceAll(
              read ->
                  new Attribute(
                      read.getName(), Allowlist.redact(name, read.getName(), read.getValue())));
    }
    return values;
  }

  private @Nullable Object forward(Method method, Object[] arguments) throws Throwable {
    try {
      return method.invoke(server, arguments);
    } catch (InvocationTargetException e) {
      throw requireNonNull(e.getCause());
    }
  }
}
