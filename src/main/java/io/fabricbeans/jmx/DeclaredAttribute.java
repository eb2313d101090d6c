package io.fabricbeans.jmx;

import io.fabricbeans.model.Counter;
import io.fabricbeans.queries.gauges.Gauge;
import io.fabricbeans.queries.gauges.IndexedGauge;
import java.lang.reflect.Array;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.management.Descriptor;
import javax.management.ImmutableDescriptor;
import javax.management.MBeanAttributeInfo;
import javax.management.openmbean.ArrayType;
import javax.management.openmbean.OpenDataException;
import javax.management.openmbean.OpenType;
import javax.management.openmbean.SimpleType;
import org.jspecify.annotations.Nullable;

/**
 * An attribute of beans of class B that a counter or a gauge declares, and that needs no getter.
 */
record DeclaredAttribute<B>(MBeanAttributeInfo info, Function<B, @Nullable Object> reader) {
  /** The data counters have attributes of their own, in bytes. */
  static <B extends LinkFigures> List<DeclaredAttribute<B>> totals() {
    return Counter.ALL.stream()
        .filter(counter -> counter.kind() != Counter.Kind.DATA)
        .map(
            counter ->
                new DeclaredAttribute<B>(
                    info(
                        counter.label(),
                        Long.class,
                        counter.description() + ", in total; null if unread",
                        metric(counter.kind().unit(), true)),
                    bean -> bean.total(counter)))
        .toList();
  }

  static <B, S> List<DeclaredAttribute<B>> gauges(
      List<Gauge<? super S, ?>> gauges, Function<B, S> subject) {
    return gauges.stream()
        .map(
            gauge ->
                new DeclaredAttribute<B>(
                    info(
                        gauge.attribute(),
                        gauge.type(),
                        gauge.description(),
                        metric(gauge.units(), false)),
                    bean -> gauge.read(subject.apply(bean))))
        .toList();
  }

  static <B, S> List<DeclaredAttribute<B>> arrays(
      List<IndexedGauge<S, ?>> gauges, Function<B, S> subject) {
    return gauges.stream()
        .map(
            gauge ->
                new DeclaredAttribute<B>(
                    info(
                        gauge.attribute(),
                        gauge.type().arrayType(),
                        gauge.description(),
                        metric(gauge.units(), false)),
                    bean -> array(gauge.type(), gauge.values(subject.apply(bean)))))
        .toList();
  }

  private static @Nullable Object array(Class<?> type, @Nullable List<?> values) {
    return values == null ? null : values.toArray((Object[]) Array.newInstance(type, 0));
  }

  private static OpenType<?> openType(Class<?> type) {
    try {
      return type.isArray()
          ? ArrayType.getArrayType(openType(type.getComponentType()))
          : Stream.of(SimpleType.INTEGER, SimpleType.LONG, SimpleType.DOUBLE)
              .filter(each -> each.getClassName().equals(type.getName()))
              .findFirst()
              .orElseThrow();
    } catch (OpenDataException e) {
      throw new IllegalArgumentException(e);
    }
  }

  static Descriptor metric(String units, boolean counter) {
    return new ImmutableDescriptor(
        Map.of("units", units, "metricType", counter ? "counter" : "gauge"));
  }

  private static MBeanAttributeInfo info(
      String name, Class<?> type, String description, Descriptor metric) {
    Descriptor typed =
        new ImmutableDescriptor(Map.of("openType", openType(type), "originalType", type.getName()));
    return new MBeanAttributeInfo(
        name,
        type.getName(),
        description,
        true,
        false,
        false,
        ImmutableDescriptor.union(typed, metric));
  }
}
