package io.fabricbeans.jmx;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.management.MBeanFeatureInfo;
import javax.management.MBeanInfo;
import javax.management.MBeanOperationInfo;
import javax.management.openmbean.ArrayType;
import javax.management.openmbean.CompositeType;
import javax.management.openmbean.OpenType;
import javax.management.openmbean.TabularType;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds jmx-descriptors/ to the beans. {@code -Ddescriptors.update} rewrites the files instead. */
class DescriptorsTest {
  static Stream<BeanType<?>> types() throws IllegalAccessException {
    List<BeanType<?>> types = new ArrayList<>();
    for (Field field : BeanTypes.class.getDeclaredFields()) {
      types.add((BeanType<?>) field.get(null));
    }
    return types.stream();
  }

  @ParameterizedTest
  @MethodSource("types")
  void theCommittedDescriptorIsWhatTheBeanPublishes(BeanType<?> type) throws IOException {
    MBeanInfo info = type.info();
    Path file =
        Path.of("jmx-descriptors", info.getClassName().replaceAll(".*\\.|MXBean", "") + ".json");
    Map<String, Object> descriptor = new LinkedHashMap<>();
    descriptor.put("description", info.getDescription());
    descriptor.put("attributes", byName(info.getAttributes(), DescriptorsTest::typed));
    descriptor.put("operations", byName(info.getOperations(), DescriptorsTest::operation));
    descriptor.put(
        "notifications",
        Arrays.stream(info.getNotifications())
            .flatMap(each -> Arrays.stream(each.getNotifTypes()))
            .toList());
    DefaultIndenter indenter = new DefaultIndenter("  ", "\n");
    String json =
        new ObjectMapper()
                .writer(
                    new DefaultPrettyPrinter()
                        .withObjectIndenter(indenter)
                        .withArrayIndenter(indenter))
                .writeValueAsString(descriptor)
            + "\n";
    if (System.getProperty("descriptors.update") != null) {
      Files.writeString(file, json);
    }
    assertThat(file)
        .as("after a deliberate change, run: mvn test -Dtest=DescriptorsTest -Ddescriptors.update")
        .hasContent(json);
  }

  private static <T extends MBeanFeatureInfo> Map<String, Object> byName(
      T[] features, Function<T, Object> describe) {
    Map<String, Object> described = new LinkedHashMap<>();
    Arrays.stream(features)
        .forEach(feature -> described.put(feature.getName(), describe.apply(feature)));
    return described;
  }

  private static Map<String, Object> typed(MBeanFeatureInfo feature) {
    Map<String, Object> described = new LinkedHashMap<>();
    described.put("description", feature.getDescription());
    described.put("type", type((OpenType<?>) feature.getDescriptor().getFieldValue("openType")));
    for (String field : List.of("units", "metricType")) {
      described.computeIfAbsent(field, feature.getDescriptor()::getFieldValue);
    }
    return described;
  }

  private static Object operation(MBeanOperationInfo operation) {
    Map<String, Object> described = typed(operation);
    described.put(
        "impact", List.of("INFO", "ACTION", "ACTION_INFO", "UNKNOWN").get(operation.getImpact()));
    described.put("parameters", byName(operation.getSignature(), DescriptorsTest::typed));
    return described;
  }

  private static Object type(OpenType<?> type) {
    if (type instanceof ArrayType<?> array) {
      return Map.of("arrayOf", type(array.getElementOpenType()));
    }
    if (type instanceof TabularType table) {
      return Map.of("tableOf", type(table.getRowType()));
    }
    if (type instanceof CompositeType composite) {
      return new TreeMap<>(
          composite.keySet().stream()
              .collect(Collectors.toMap(key -> key, key -> type(composite.getType(key)))));
    }
    return type.getClassName().replaceAll(".*\\.", "");
  }
}
