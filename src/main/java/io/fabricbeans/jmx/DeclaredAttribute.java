package io.fabricbeans.jmx;

import io.fabricbeans.jmx.gauges.Gauge;
import io.fabricbeans.model.Counter;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.management.Descriptor;
import javax.management.ImmutableDescriptor;
import javax.management.MBeanAttributeInfo;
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

  static Descriptor metric(String units, boolean counter) {
    return new ImmutableDescriptor(
        Map.of("units", units, "metricType", counter ? "counter" : "gauge"));
  }

  private static MBeanAttributeInfo info(
      String name, Class<?> type, String description, Descriptor metric) {
    SimpleType<?> open =
        Stream.of(SimpleType.INTEGER, SimpleType.LONG, SimpleType.DOUBLE)
            .filter(each -> each.getClassName().equals(type.getName()))
            .findFirst()
            .orElseThrow();
    Descriptor typed =
        new ImmutableDescriptor(Map.of("openType", open, "originalType", type.getName()));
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
