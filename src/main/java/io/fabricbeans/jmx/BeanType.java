package io.fabricbeans.jmx;

import io.fabricbeans.model.Counter;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.management.Descriptor;
import javax.management.ImmutableDescriptor;
import javax.management.MBeanAttributeInfo;
import javax.management.MBeanInfo;
import javax.management.MBeanNotificationInfo;
import javax.management.MBeanOperationInfo;
import javax.management.MBeanParameterInfo;
import javax.management.StandardMBean;
import javax.management.openmbean.SimpleType;
import org.jspecify.annotations.Nullable;

/** An MXBean interface with its full metadata, which all its beans share. */
final class BeanType<T> {
  /** The data counters have attributes of their own, in bytes. */
  private static final Map<String, Counter> TOTALS =
      Counter.ALL.stream()
          .filter(counter -> counter.kind() != Counter.Kind.DATA)
          .collect(Collectors.toMap(Counter::label, counter -> counter));

  private final Class<T> api;
  private final MBeanInfo info;

  BeanType(Class<T> api, MBeanNotificationInfo... notifications) {
    this.api = api;
    T placeholder =
        api.cast(
            Proxy.newProxyInstance(
                api.getClassLoader(), new Class<?>[] {api}, (proxy, method, arguments) -> null));
    MBeanInfo plain = new StandardMBean(placeholder, api, true).getMBeanInfo();
    Stream<MBeanAttributeInfo> totals =
        LinkAttributes.class.isAssignableFrom(api)
            ? TOTALS.values().stream().map(BeanType::total)
            : Stream.empty();
    this.info =
        new MBeanInfo(
            api.getName(),
            api.getAnnotation(Described.class).value(),
            Stream.concat(Arrays.stream(plain.getAttributes()).map(this::describe), totals)
                .sorted(Comparator.comparing(MBeanAttributeInfo::getName))
                .toArray(MBeanAttributeInfo[]::new),
            null,
            Arrays.stream(plain.getOperations())
                .map(this::describe)
                .sorted(Comparator.comparing(MBeanOperationInfo::getName))
                .toArray(MBeanOperationInfo[]::new),
            notifications,
            ImmutableDescriptor.union(plain.getDescriptor()));
  }

  MBeanInfo info() {
    return info;
  }

  /** Whether there is such an operation, and it does more than read. */
  boolean changes(String operation) {
    return Arrays.stream(info.getOperations())
        .anyMatch(
            each ->
                each.getName().equals(operation) && each.getImpact() != MBeanOperationInfo.INFO);
  }

  /** The MBean to register for an implementation. */
  OpenBean bean(T implementation) {
    return new OpenBean(
        this,
        implementation instanceof CounterTotals totals ? totals : null,
        new StandardMBean(implementation, api, true));
  }

  static @Nullable Counter totalNamed(String attribute) {
    return TOTALS.get(attribute);
  }

  private MBeanAttributeInfo describe(MBeanAttributeInfo plain) {
    Described described =
        method((plain.isIs() ? "is" : "get") + plain.getName()).getAnnotation(Described.class);
    Descriptor descriptor =
        described.units().isEmpty()
            ? plain.getDescriptor()
            : ImmutableDescriptor.union(
                plain.getDescriptor(), metric(described.units(), described.counter()));
    return new MBeanAttributeInfo(
        plain.getName(), plain.getType(), described.value(), true, false, plain.isIs(), descriptor);
  }

  private MBeanOperationInfo describe(MBeanOperationInfo plain) {
    Method method = method(plain.getName());
    MBeanParameterInfo[] parameters = plain.getSignature();
    for (int i = 0; i < parameters.length; i++) {
      Parameter parameter = method.getParameters()[i];
      parameters[i] =
          new MBeanParameterInfo(
              parameter.getName(),
              parameters[i].getType(),
              parameter.getAnnotation(Described.class).value(),
              parameters[i].getDescriptor());
    }
    Described described = method.getAnnotation(Described.class);
    return new MBeanOperationInfo(
        plain.getName(),
        described.value(),
        parameters,
        plain.getReturnType(),
        described.impact(),
        plain.getDescriptor());
  }

  private Method method(String name) {
    return Arrays.stream(api.getMethods())
        .filter(method -> method.getName().equals(name))
        .findFirst()
        .orElseThrow();
  }

  private static MBeanAttributeInfo total(Counter counter) {
    Descriptor open =
        new ImmutableDescriptor(
            Map.of("openType", SimpleType.LONG, "originalType", Long.class.getName()));
    return new MBeanAttributeInfo(
        counter.label(),
        Long.class.getName(),
        counter.description() + ", in total; null if unread",
        true,
        false,
        false,
        ImmutableDescriptor.union(open, metric(counter.kind().unit(), true)));
  }

  private static Descriptor metric(String units, boolean counter) {
    return new ImmutableDescriptor(
        Map.of("units", units, "metricType", counter ? "counter" : "gauge"));
  }
}
