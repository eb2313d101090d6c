package io.fabricbeans.app.settings;

import io.fabricbeans.model.Text;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where settings come from. Arguments override the environment, which overrides the file.
 *
 * @param defaults a command's own, which everything overrides
 */
record SettingSources(
    @Nullable Path file,
    Map<String, String> environment,
    List<String> arguments,
    List<Assignment> defaults) {

  /** Variables with our prefix that are for the scripts and the tests, and are no settings. */
  private static final Pattern NO_SETTING =
      Pattern.compile("FABRICBEANS_(JAVA_OPTS|CONFIG|HOME|DRAIN_.*|TEST_.*)");

  /** By key, of the file's entries only the {@code wanted}. An empty value is the default. */
  Map<String, Assignment> read(Keys keys, Predicate<String> wanted) {
    List<Assignment> assignments = new ArrayList<>();
    if (file != null) {
      assignments.addAll(Assignment.ofFile(file, wanted));
    }
    new TreeMap<>(environment)
        .forEach(
            (variable, value) -> {
              if (variable.startsWith("FABRICBEANS_") && !NO_SETTING.matcher(variable).matches()) {
                ofEnvironment(keys, variable, value).ifPresent(assignments::add);
              }
            });
    arguments.forEach(argument -> assignments.add(Assignment.ofArgument(argument)));
    Map<String, Assignment> given = new HashMap<>();
    for (Assignment assignment : assignments) {
      String unknown = keys.complaint(assignment);
      if (unknown != null) {
        throw new SetupException(unknown);
      }
      given.put(assignment.key(), assignment);
    }
    given.values().removeIf(assignment -> assignment.value().isEmpty());

    defaults.forEach(each -> given.putIfAbsent(each.key(), each));
    return given;
  }

  SettingSources withDefault(Assignment more) {
    return new SettingSources(
        file, environment, arguments, Stream.concat(defaults.stream(), Stream.of(more)).toList());
  }

  /**
   * Container platforms inject variables named after each service, such as FABRICBEANS_PORT, or
   * FABRICBEANS_HTTP_PORT=tcp://10.0.0.1:8778 for one called fabricbeans-http.
   */
  private static Optional<Assignment> ofEnvironment(Keys keys, String variable, String value) {
    Assignment assignment = Assignment.of(keys.ofVariable(variable), value, variable);
    String unknown =
        variable.endsWith("_PORT") && value.matches("(tcp|udp)://.*")
            ? variable + ": this is the address of a container service, not a setting"
            : keys.complaint(assignment);
    if (unknown != null) {
      System.err.println("fabricbeans: warning: " + Text.oneLine(unknown) + " (ignored)");
      return Optional.empty();
    }
    return Optional.of(assignment);
  }
}
