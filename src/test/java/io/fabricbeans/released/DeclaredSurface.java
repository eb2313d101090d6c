package io.fabricbeans.released;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import io.fabricbeans.cli.Main;
import io.smallrye.config.ConfigMapping;
import io.smallrye.config.ConfigMappingInterface.Property;
import io.smallrye.config.ConfigMappings;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** What the product declares to its users, as one line for each fact that they can rely on. */
final class DeclaredSurface {
  private DeclaredSurface() {}

  /** From {@code jmx-descriptors}, which {@code DescriptorsTest} holds to the beans. */
  static Set<String> mbeans() throws IOException {
    Set<String> lines = new TreeSet<>();
    try (DirectoryStream<Path> files =
        Files.newDirectoryStream(Path.of("jmx-descriptors"), "*.json")) {
      for (Path file : files) {
        String type = file.getFileName().toString().replace(".json", "");
        JsonNode bean = new ObjectMapper().readTree(file.toFile());
        for (var attribute : bean.get("attributes").properties()) {
          String name = type + " attribute " + attribute.getKey();
          typed(name, attribute.getValue().get("type"), lines);
          if (attribute.getValue().has("units")) {
            lines.add(name + " in " + attribute.getValue().get("units").asText());
          }
        }
        for (var operation : bean.get("operations").properties()) {
          List<String> parameters = new ArrayList<>();
          operation
              .getValue()
              .get("parameters")
              .forEach(each -> parameters.add("" + each.get("type")));
          String signature = "(" + String.join(", ", parameters).replace("\"", "") + ")";
          typed(
              type + " operation " + operation.getKey() + signature,
              operation.getValue().get("type"),
              lines);
        }
        bean.get("notifications")
            .forEach(each -> lines.add(type + " notification " + each.asText()));
      }
    }
    return lines;
  }

  static Set<String> commands() {
    Set<String> lines = new TreeSet<>();
    command("fabricbeans", Main.commandLine("").getCommandSpec(), lines);
    return lines;
  }

  /** Each key with its default, and the words that it takes if they are few. */
  static Set<String> settings() {
    Set<String> lines = new TreeSet<>();
    for (JavaClass type :
        new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("io.fabricbeans.app")) {
      if (type.isAnnotatedWith(ConfigMapping.class)) {
        ConfigMappings.getProperties(ConfigMappings.ConfigClass.configClass(type.reflect()))
            .forEach((key, property) -> setting(key, property, lines));
      }
    }
    return lines;
  }

  private static void setting(String key, Property property, Set<String> lines) {
    lines.add(key + (property.hasDefaultValue() ? " = " + property.getDefaultValue() : ""));
    if (property.isLeaf()) {
      choices(key, property.asLeaf().getValueRawType(), lines);
    }
  }

  /** A line for each item of a composite type, so that one may be added. */
  private static void typed(String name, JsonNode type, Set<String> lines) {
    if (type.isTextual()) {
      lines.add(name + ": " + type.asText());
    }
    type.properties().forEach(item -> typed(name + "." + item.getKey(), item.getValue(), lines));
  }

  private static void command(String name, CommandSpec command, Set<String> lines) {
    List<String> required = new ArrayList<>();
    for (OptionSpec option : command.options()) {
      for (String flag : option.names()) {
        argument(name + " " + flag, option, lines);
      }
      if (option.required()) {
        required.add(option.longestName());
      }
    }
    for (PositionalParamSpec parameter : command.positionalParameters()) {
      argument(name + " argument " + parameter.index().min(), parameter, lines);
      if (parameter.required()) {
        required.add("argument " + parameter.index().min());
      }
    }
    lines.add(name + " requires " + required);
    command
        .subcommands()
        .forEach((word, sub) -> command(name + " " + word, sub.getCommandSpec(), lines));
  }

  private static void argument(String name, ArgSpec argument, Set<String> lines) {
    lines.add(name + (argument.typeInfo().isBoolean() ? "" : " VALUE"));
    choices(name, argument.type(), lines);
  }

  private static void choices(String name, Class<?> type, Set<String> lines) {
    if (type.isEnum()) {
      for (Object choice : type.getEnumConstants()) {
        lines.add(name + " takes " + ((Enum<?>) choice).name().toLowerCase(Locale.ROOT));
      }
    }
  }
}
