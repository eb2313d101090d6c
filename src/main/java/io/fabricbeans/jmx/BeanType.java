package io.fabricbeans.jmx;

import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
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
import org.jspecify.annotations.Nullable;

/** An MXBean interface with its full metadata, which all its beans, of class B, share. */
final class BeanType<B> {
  private final Class<?> api;
  private final Function<B, StandardMBean> asMxBean;
  private final Map<String, DeclaredAttribute<B>> declared;
  private final MBeanInfo info;

  static <T> BeanType<T> of(Class<T> api, MBeanNotificationInfo... notifications) {
    return new BeanType<T>(api, Stream.empty(), notifications);
  }

  /** A declared attribute takes the place of the interface's getter, where there is one. */
  <T> BeanType(
      Class<T> api, Stream<DeclaredAttribute<B>> declared, MBeanNotificationInfo... notifications) {
    this.api = api;
    this.asMxBean = bean -> new StandardMBean(api.cast(bean), api, true);
    this.declared = declared.collect(Collectors.toMap(each -> each.info().getName(), each -> each));
    T placeholder =
        api.cast(
            Proxy.newProxyInstance(
                api.getClassLoader(), new Class<?>[] {api}, (proxy, method, arguments) -> null));
    MBeanInfo plain = new StandardMBean(placeholder, api, true).getMBeanInfo();
    Stream<MBeanAttributeInfo> getters =
        Arrays.stream(plain.getAttributes())
            .filter(each -> !this.declared.containsKey(each.getName()))
            .map(this::describe);
    this.info =
        new MBeanInfo(
            api.getName(),
            api.getAnnotation(Described.class).value(),
            Stream.concat(getters, this.declared.values().stream().map(DeclaredAttribute::info))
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

  /** The MBean to register. It asks for a bean at each call, which then reads from one moment. */
  OpenBean<B> bean(Supplier<B> asOfNow) {
    return new OpenBean<>(this, asOfNow);
  }

  StandardMBean asMxBean(B bean) {
    return asMxBean.apply(bean);
  }

  @Nullable DeclaredAttribute<B> declared(String attribute) {
    return declared.get(attribute);
  }

  private MBeanAttributeInfo describe(MBeanAttributeInfo plain) {
    Described described =
        method((plain.isIs() ? "is" : "get") + plain.getName()).getAnnotation(Described.class);
    Descriptor descriptor =
        described.units().isEmpty()
            ? plain.getDescriptor()
            : ImmutableDescriptor.union(
                plain.getDescriptor(),
                DeclaredAttribute.metric(described.units(), described.counter()));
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
}
